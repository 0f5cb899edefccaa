// The SAME_AS edges from the events of the documents $ids.
MATCH (d:Document)-[:MENTIONS]->(e:Event)-[:SAME_AS]->(other:Event)
WHERE d.id IN $ids
RETURN d.id, e.id, other.id
