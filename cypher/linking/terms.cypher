// Those of the terms $ids that are stored.
UNWIND $ids AS id
MATCH (t:Term {id: id})
RETURN t.id
