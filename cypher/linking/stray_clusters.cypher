// Clusters with no report, or that are not in exactly the story that they name.
MATCH (c:EventCluster)
OPTIONAL MATCH (c)-[:IN_STORY]->(s:Story)
WITH c, count(s) AS stories, min(s.id) AS story
WHERE stories <> 1 OR story <> c.story OR NOT EXISTS { MATCH (c)<-[:INSTANCE_OF]-(:Event) }
RETURN '' AS document, c.id
