UNWIND $ids AS wanted
MATCH (t:Term {id: wanted})
RETURN t.id
