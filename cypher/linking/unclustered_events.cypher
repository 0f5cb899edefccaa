// Real events of linked documents that are not in exactly one cluster.
MATCH (d:Document)-[:MENTIONS]->(e:Event)
WHERE e.status <> 'unreal' AND EXISTS { MATCH (d)-[:COVERS]->(:Story) }
OPTIONAL MATCH (e)-[:INSTANCE_OF]->(c:EventCluster)
WITH d.id AS document, e.id AS event, count(c) AS clusters
WHERE clusters <> 1
RETURN document, event
