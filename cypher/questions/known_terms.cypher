UNWIND $words AS word
MATCH (t:Term {id: word})
RETURN t.id
