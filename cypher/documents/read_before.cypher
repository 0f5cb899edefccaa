// The BEFORE edges from the events of the document $key.
MATCH (d:Document {id: $key})-[m:MENTIONS]->(e:Event)-[r:BEFORE]->(other:Event)
// HINT (((d JOIN m) JOIN e) JOIN r) JOIN other
RETURN d.id, e.id, other.id, r.confidence, r.reason
