// The cluster and the story of the event $event.
MATCH (e:Event {id: $event})-[r:INSTANCE_OF]->(c:EventCluster)-[i:IN_STORY]->(s:Story)
// HINT (((e JOIN r) JOIN c) JOIN i) JOIN s
RETURN c.id, s.id
