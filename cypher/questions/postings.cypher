// The passages indexed under one term. The embedded database uses the key only when it is given a single one.
MATCH (:Term {id: $term})-[:INDEXES]->(p:Passage)
WHERE (p.published >= $since AND p.published <= $until) OR p.published = $undated
RETURN collect(p.id), collect(p.published)
