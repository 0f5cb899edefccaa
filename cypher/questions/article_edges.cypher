// How the articles that report a cluster order their other events against it.
MATCH (this:EventCluster {id: $cluster})<-[i:INSTANCE_OF]-(x:Event)<-[r:BEFORE]-(e:Event)-[i2:INSTANCE_OF]->(c:EventCluster)
WHERE coalesce(e.published, '~') <= $as_of
// HINT (((((this JOIN i) JOIN x) JOIN r) JOIN e) JOIN i2) JOIN c
RETURN c.id AS cluster, e.id AS source, x.id AS target, 'BEFORE' AS relation, r.confidence AS confidence, r.reason AS reason
UNION ALL
MATCH (this:EventCluster {id: $cluster})<-[i:INSTANCE_OF]-(x:Event)-[r:BEFORE]->(e:Event)-[i2:INSTANCE_OF]->(c:EventCluster)
WHERE coalesce(e.published, '~') <= $as_of
// HINT (((((this JOIN i) JOIN x) JOIN r) JOIN e) JOIN i2) JOIN c
RETURN c.id AS cluster, e.id AS source, x.id AS target, 'AFTER' AS relation, r.confidence AS confidence, r.reason AS reason
UNION ALL
MATCH (this:EventCluster {id: $cluster})<-[i:INSTANCE_OF]-(x:Event)-[r:OVERLAP]-(e:Event)-[i2:INSTANCE_OF]->(c:EventCluster)
WHERE coalesce(e.published, '~') <= $as_of
// HINT (((((this JOIN i) JOIN x) JOIN r) JOIN e) JOIN i2) JOIN c
RETURN c.id AS cluster, e.id AS source, x.id AS target, 'OVERLAP' AS relation, r.confidence AS confidence, r.reason AS reason
