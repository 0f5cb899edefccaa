MATCH (:EventCluster {id: $cluster})<-[p:PRECEDES]-(c:EventCluster)
RETURN c.id AS cluster, 'BEFORE' AS relation, p.confidence AS confidence, p.reason AS reason
UNION ALL
MATCH (:EventCluster {id: $cluster})-[p:PRECEDES]->(c:EventCluster)
RETURN c.id AS cluster, 'AFTER' AS relation, p.confidence AS confidence, p.reason AS reason
