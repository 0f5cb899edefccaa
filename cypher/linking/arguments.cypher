// The arguments of the events of the document $key.
MATCH (d:Document {id: $key})-[:MENTIONS]->(:Event)-[:INVOLVES]->(n:Entity)
RETURN d.id, n.name
