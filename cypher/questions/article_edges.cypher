// How the articles that report a cluster order their other events against it.
MATCH (:EventCluster {id: $cluster})<-[:INSTANCE_OF]-(x:Event)<-[r:BEFORE]-(e:Event)-[:INSTANCE_OF]->(c:EventCluster)
WHERE coalesce(e.published, '~') <= $as_of
RETURN c.id AS cluster, e.id AS source, x.id AS target, 'BEFORE' AS relation, r.confidence AS confidence, r.reason AS reason
UNION ALL
MATCH (:EventCluster {id: $cluster})<-[:INSTANCE_OF]-(x:Event)-[r:BEFORE]->(e:Event)-[:INSTANCE_OF]->(c:EventCluster)
WHERE coalesce(e.published, '~') <= $as_of
RETURN c.id AS cluster, e.id AS source, x.id AS target, 'AFTER' AS relation, r.confidence AS confidence, r.reason AS reason
UNION ALL
MATCH (:EventCluster {id: $cluster})<-[:INSTANCE_OF]-(x:Event)-[r:OVERLAP]-(e:Event)-[:INSTANCE_OF]->(c:EventCluster)
WHERE coalesce(e.published, '~') <= $as_of
RETURN c.id AS cluster, e.id AS source, x.id AS target, 'OVERLAP' AS relation, r.confidence AS confidence, r.reason AS reason
