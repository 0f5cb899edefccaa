MATCH (:Event {id: $event})-[:INSTANCE_OF]->(c:EventCluster)
RETURN c.id
