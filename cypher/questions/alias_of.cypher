MATCH (:Entity {name: $name})-[:ALIAS_OF]->(n:Entity)
RETURN n.name
