UNWIND $ids AS wanted
MATCH (t:Term {id: wanted})
WHERE NOT EXISTS { MATCH (t)-[:INDEXES]->(:Passage) }
DETACH DELETE t
