MATCH (:Term {id: $term})-[:INDEXES]->()
RETURN count(*)
