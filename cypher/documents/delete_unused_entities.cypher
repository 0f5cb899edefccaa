// Delete those of the entities $names that no event involves.
UNWIND $names AS name
MATCH (n:Entity {name: name})
WHERE NOT EXISTS { MATCH (n)<-[:INVOLVES]-(:Event) }
DETACH DELETE n
