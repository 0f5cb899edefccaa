// A row if any article holds $term.
MATCH (t:Term {id: $term})-[:OCCURS_IN]->(:Document)
RETURN 1 LIMIT 1
