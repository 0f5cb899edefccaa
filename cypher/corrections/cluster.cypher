// The best report of the cluster $cluster.
MATCH (c:EventCluster {id: $cluster})
RETURN c.report
