// The main developments of a story, in order of time.
// :param {story: 'STORY', top: 20}
MATCH (:Story {id: $story})<-[:IN_STORY]-(c:EventCluster)
WHERE c.salience > 0
WITH c ORDER BY c.salience DESC, c.id LIMIT $top
RETURN c.id AS cluster, c.earliest AS earliest, c.latest AS latest, c.summary AS summary, c.state AS state,
  c.articles AS articles, c.report AS report
ORDER BY left(c.earliest, 10), c.sequence, c.earliest, c.id
