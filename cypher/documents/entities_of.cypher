// The entities of the document $key.
MATCH (:Document {id: $key})-[:MENTIONS]->(:Event)-[:INVOLVES]->(n:Entity)
RETURN DISTINCT n.name
