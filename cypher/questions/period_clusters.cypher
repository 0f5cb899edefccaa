// A page of the clusters that lie within a period, in the whole graph or outside one story.
MATCH (c:EventCluster)
WHERE c.salience > $least AND coalesce(c.earliest, '') >= $since AND coalesce(c.latest, '~') <= $until
  AND ($type = '' OR c.type = $type) AND ($state = '' OR c.state = $state) AND c.story <> $outside
WITH c, coalesce(c.earliest, c.latest, '~') AS moment
RETURN c.id
ORDER BY CASE WHEN $by_salience THEN c.salience ELSE 0.0 END DESC,
  CASE WHEN $backwards THEN left(moment, 10) ELSE '' END DESC, CASE WHEN $backwards THEN c.sequence ELSE 0 END DESC,
  left(moment, 10), c.sequence, moment, c.id
SKIP $skip LIMIT $count
