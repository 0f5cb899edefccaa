// The first $limit documents that wait to be linked.
MATCH (q:TkgUnlinked)
WHERE q.rank IS NOT NULL
RETURN q.id AS id, q.rank AS rank
ORDER BY rank, id
LIMIT $limit
