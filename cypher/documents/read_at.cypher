// The AT edges from the events of the documents $ids.
MATCH (d:Document)-[:MENTIONS]->(e:Event)-[:AT]->(other:Time)
WHERE d.id IN $ids
RETURN d.id, e.id, other.id
