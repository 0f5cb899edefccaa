// The cluster and the story of the event $event.
MATCH (e:Event {id: $event})-[:INSTANCE_OF]->(c:EventCluster)-[:IN_STORY]->(s:Story)
RETURN c.id, s.id
