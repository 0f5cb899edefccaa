MATCH (article:Document {id: $document})-[m:MENTIONS]->(e:Event)-[r:INSTANCE_OF]->(c:EventCluster)
// HINT (((article JOIN m) JOIN e) JOIN r) JOIN c
RETURN e.id, e.in_title, e.start_offset, e.end_offset, c.id, e.type, r.prominence, r.dating, r.stance, r.earliest, r.latest
