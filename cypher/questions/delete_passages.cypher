UNWIND $ids AS wanted
MATCH (p:Passage {id: wanted})
DETACH DELETE p
