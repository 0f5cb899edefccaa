MATCH (d:Document)
WHERE NOT d.resolved
RETURN d.id
LIMIT 1
