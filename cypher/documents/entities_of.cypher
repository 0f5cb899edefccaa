// The entities of the documents $ids.
MATCH (d:Document)-[:MENTIONS]->(e:Event)-[:INVOLVES]->(n:Entity)
WHERE d.id IN $ids
RETURN DISTINCT n.name
