// The cluster and the story of each event of the document $id.
MATCH (d:Document {id: $id})-[:MENTIONS]->(e:Event)-[:INSTANCE_OF]->(c:EventCluster)-[:IN_STORY]->(s:Story)
RETURN e.id, c.id, s.id
