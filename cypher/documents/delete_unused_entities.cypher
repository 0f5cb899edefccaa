// Delete those of the entities $keys that no event involves.
UNWIND $keys AS name
MATCH (n:Entity {name: name})
WHERE NOT EXISTS { MATCH (n)<-[:INVOLVES]-(:Event) }
DETACH DELETE n
