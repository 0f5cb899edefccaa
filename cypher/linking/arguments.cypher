// The arguments of the events of the document $key.
MATCH (d:Document {id: $key})-[m:MENTIONS]->(e:Event)-[r:INVOLVES]->(n:Entity)
// HINT (((d JOIN m) JOIN e) JOIN r) JOIN n
RETURN d.id, n.name
