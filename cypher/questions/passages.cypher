UNWIND $ids AS wanted
MATCH (p:Passage {id: wanted})
RETURN p.id, p.published, p.words, p.digest, p.edges
