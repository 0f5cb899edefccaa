// Delete the events of the documents $ids.
MATCH (d:Document)-[:MENTIONS]->(e:Event)
WHERE d.id IN $ids
DETACH DELETE e
