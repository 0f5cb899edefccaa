// The BEFORE edges from the events of the documents $ids.
MATCH (d:Document)-[:MENTIONS]->(e:Event)-[r:BEFORE]->(other:Event)
WHERE d.id IN $ids
RETURN d.id, e.id, other.id, r.confidence, r.reason
