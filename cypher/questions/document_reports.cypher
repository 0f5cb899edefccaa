MATCH (:Document {id: $document})-[:MENTIONS]->(e:Event)-[r:INSTANCE_OF]->(c:EventCluster)
RETURN e.id, e.in_title, e.start_offset, e.end_offset, r.prominence, c.id
