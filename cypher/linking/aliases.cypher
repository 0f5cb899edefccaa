// What the name $key is an alias of.
MATCH (n:Entity {name: $key})-[:ALIAS_OF]->(m:Entity)
RETURN n.name, m.name
