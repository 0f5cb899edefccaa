// Delete the AT edges of the documents $ids.
MATCH (d:Document)-[:MENTIONS]->(e:Event)-[r:AT]->(:Time)
WHERE d.id IN $ids
DELETE r
