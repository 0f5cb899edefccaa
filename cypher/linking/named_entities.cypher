// The entities that have a kind.
MATCH (n:Entity)
WHERE n.kind IS NOT NULL
RETURN n.name
