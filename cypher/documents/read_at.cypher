// The AT edges from the events of the document $key.
MATCH (d:Document {id: $key})-[m:MENTIONS]->(e:Event)-[r:AT]->(other:Time)
// HINT (((d JOIN m) JOIN e) JOIN r) JOIN other
RETURN d.id, e.id, other.id
