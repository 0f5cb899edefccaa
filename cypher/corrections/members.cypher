// The events of the cluster $cluster.
MATCH (c:EventCluster {id: $cluster})<-[:INSTANCE_OF]-(e:Event)
RETURN e.id
ORDER BY e.id
