// Those of the clusters $ids that are stored.
UNWIND $ids AS id
MATCH (c:EventCluster {id: id})
RETURN c.id, c.story, c.moved
