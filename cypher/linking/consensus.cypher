// What is stored as the consensus of the clusters $ids.
UNWIND $ids AS id
MATCH (c:EventCluster {id: id})
RETURN c.id, c.state, c.earliest, c.latest, c.articles, c.report
