// Those of the stories $ids that are stored.
UNWIND $ids AS id
MATCH (s:Story {id: id})
RETURN s.id
