// Delete those of the entities $names that no event involves and no other name is an alias of.
UNWIND $names AS name
MATCH (n:Entity {name: name})
WHERE NOT EXISTS { MATCH (n)<-[:INVOLVES]-(:Event) } AND NOT EXISTS { MATCH (n)<-[:ALIAS_OF]-(:Entity) }
DETACH DELETE n
