// Delete the times of the documents $ids.
MATCH (d:Document)-[:MENTIONS]->(t:Time)
WHERE d.id IN $ids
DETACH DELETE t
