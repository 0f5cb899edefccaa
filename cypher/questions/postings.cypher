// The articles in which a term weighs most, each with its main story.
MATCH (:Term {id: $term})-[o:OCCURS_IN]->(d:Document)-[v:COVERS]->(s:Story)
WHERE v.start_offset = 0 AND coalesce(d.published, '~') <= $as_of
  AND ($publisher = '' OR d.publisher = $publisher) AND ($story = '' OR s.id = $story)
RETURN d.id, o.weight, s.id
ORDER BY o.weight DESC, d.id
LIMIT $most
