// Those of the entities $names that are stored.
UNWIND $names AS name
MATCH (n:Entity {name: name})
RETURN n.name, n.kind
