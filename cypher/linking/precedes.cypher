// The clusters that the cluster $key precedes.
MATCH (a:EventCluster {id: $key})-[r:PRECEDES]->(b:EventCluster)
RETURN a.id, b.id, r.confidence, r.reason
