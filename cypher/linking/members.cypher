// The cluster of each event of the document $key.
MATCH (d:Document {id: $key})-[:MENTIONS]->(e:Event)-[:INSTANCE_OF]->(c:EventCluster)
RETURN d.id, e.id, c.id
