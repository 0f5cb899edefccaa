// The cluster and the story of each event of the document $id.
MATCH (d:Document {id: $id})-[m:MENTIONS]->(e:Event)-[r:INSTANCE_OF]->(c:EventCluster)-[i:IN_STORY]->(s:Story)
// HINT (((((d JOIN m) JOIN e) JOIN r) JOIN c) JOIN i) JOIN s
RETURN e.id, c.id, s.id
