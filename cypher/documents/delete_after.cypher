// Delete the AFTER edges of the documents $ids.
MATCH (d:Document)-[:MENTIONS]->(e:Event)-[r:AFTER]->(:Event)
WHERE d.id IN $ids
DELETE r
