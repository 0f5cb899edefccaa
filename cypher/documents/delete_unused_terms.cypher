// Delete those of the terms $keys that index nothing.
UNWIND $keys AS term
MATCH (t:Term {id: term})
WHERE NOT EXISTS { MATCH (t)-[:INDEXES]->(:Passage) }
DETACH DELETE t
