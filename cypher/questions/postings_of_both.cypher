// The passages indexed under two different terms. It costs what the rarer one holds, and the embedded database wants that first.
MATCH (:Term {id: $rare})-[:INDEXES]->(p:Passage)<-[:INDEXES]-(:Term {id: $term})
WHERE (p.published >= $since AND p.published <= $until) OR p.published = $undated
RETURN collect(p.id), collect(p.published)
