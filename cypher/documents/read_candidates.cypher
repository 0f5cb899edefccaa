// The CANDIDATE edges from the events of the documents $ids.
MATCH (d:Document)-[:MENTIONS]->(e:Event)-[r:CANDIDATE]->(other:Event)
WHERE d.id IN $ids
RETURN d.id, e.id, other.id, r.before, r.after, r.overlap, r.unknown
