// The entities that no event involves.
MATCH (n:Entity)
WHERE NOT EXISTS { MATCH (n)<-[:INVOLVES]-(:Event) }
RETURN n.name
