UNWIND $words AS word
MATCH (n:Entity {name: word})
RETURN n.name, n.kind
