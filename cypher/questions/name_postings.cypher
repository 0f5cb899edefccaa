// The articles whose events name someone, for a name that yields no terms.
MATCH (:Entity {name: $term})<-[:INVOLVES]-(:Event)<-[:MENTIONS]-(d:Document)-[v:COVERS]->(s:Story)
WHERE v.start_offset = 0 AND coalesce(d.published, '~') <= $as_of
  AND ($publisher = '' OR d.publisher = $publisher) AND ($story = '' OR s.id = $story)
WITH d.id AS document, s.id AS story, count(*) AS mentions
RETURN document, 0.05 * mentions AS weight, story
ORDER BY weight DESC, document
LIMIT $most
