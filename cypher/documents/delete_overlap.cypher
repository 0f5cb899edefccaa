// Delete the OVERLAP edges of the documents $ids.
MATCH (d:Document)-[:MENTIONS]->(e:Event)-[r:OVERLAP]->(:Event)
WHERE d.id IN $ids
DELETE r
