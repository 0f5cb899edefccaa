// The SAME_AS edges from the events of the document $key.
MATCH (d:Document {id: $key})-[m:MENTIONS]->(e:Event)-[r:SAME_AS]->(other:Event)
// HINT (((d JOIN m) JOIN e) JOIN r) JOIN other
RETURN d.id, e.id, other.id
