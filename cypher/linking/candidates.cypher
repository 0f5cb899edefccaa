// The clusters $ids, as their story ranks them.
UNWIND $ids AS id
MATCH (c:EventCluster {id: id})
RETURN c.id, c.importance, c.summary, c.report, c.earliest, c.latest, c.articles, c.salience, c.sequence
