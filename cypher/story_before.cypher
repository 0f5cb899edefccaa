// The main developments of an event's story that came before it, by all articles, the nearest first.
// :param {event: 'DOCUMENT#e3', top: 20}
MATCH (:Event {id: $event})-[:INSTANCE_OF]->(x:EventCluster)-[:IN_STORY]->(:Story)<-[:IN_STORY]-(c:EventCluster)
WHERE c.salience > 0 AND c.id <> x.id
OPTIONAL MATCH (c)-[p:PRECEDES]->(x)
WITH c, x, p
WHERE c.latest < x.earliest OR p.confidence IS NOT NULL
WITH c ORDER BY c.salience DESC, c.id LIMIT $top
RETURN c.id AS cluster, c.earliest AS earliest, c.latest AS latest, c.summary AS summary, c.state AS state,
  c.articles AS articles, c.report AS report
ORDER BY left(c.earliest, 10) DESC, c.sequence DESC, c.earliest DESC, c.id DESC
