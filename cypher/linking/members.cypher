// The cluster of each event of the document $key.
MATCH (d:Document {id: $key})-[m:MENTIONS]->(e:Event)-[r:INSTANCE_OF]->(c:EventCluster)
// HINT (((d JOIN m) JOIN e) JOIN r) JOIN c
RETURN d.id, e.id, c.id
