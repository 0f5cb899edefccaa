MATCH (t:Term)
WHERE t.id >= $first AND t.id <= $last
RETURN t.id
