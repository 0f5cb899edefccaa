// The entity that the entity $key is an alias of.
MATCH (:Entity {name: $key})-[:ALIAS_OF]->(n:Entity)
RETURN n.name
