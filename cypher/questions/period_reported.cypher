// The same, by the reports of one publisher or those published by a date.
MATCH (d:Document)-[:MENTIONS]->(:Event)-[r:INSTANCE_OF]->(c:EventCluster)
WHERE coalesce(d.published, '~') <= $as_of AND ($publisher = '' OR d.publisher = $publisher) AND c.salience > $least
  AND ((coalesce(c.earliest, '') >= $since AND coalesce(c.latest, '~') <= $until)
    OR ($as_of <> '~' AND r.earliest >= $since AND r.latest <= $until))
  AND ($type = '' OR c.type = $type) AND ($state = '' OR c.state = $state OR r.stance = $state) AND c.story <> $outside
WITH DISTINCT c
WITH c, coalesce(c.earliest, c.latest, '~') AS moment
RETURN c.id
ORDER BY CASE WHEN $by_salience THEN c.salience ELSE 0.0 END DESC,
  CASE WHEN $backwards THEN left(moment, 10) ELSE '' END DESC, CASE WHEN $backwards THEN c.sequence ELSE 0 END DESC,
  left(moment, 10), c.sequence, moment, c.id
SKIP $skip LIMIT $count
