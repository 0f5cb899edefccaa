// Delete the BEFORE edges of the documents $ids.
MATCH (d:Document)-[:MENTIONS]->(e:Event)-[r:BEFORE]->(:Event)
WHERE d.id IN $ids
DELETE r
