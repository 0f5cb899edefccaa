// The entity $key, if no event involves it and no other name is an alias of it.
MATCH (n:Entity {name: $key})
WHERE NOT EXISTS { MATCH (n)<-[:INVOLVES]-(:Event) } AND NOT EXISTS { MATCH (n)<-[:ALIAS_OF]-(:Entity) }
RETURN n.name
