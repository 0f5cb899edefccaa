// Delete the AFTER edges of the document $key.
MATCH (d:Document {id: $key})-[m:MENTIONS]->(e:Event)-[r:AFTER]->(other:Event)
// HINT (((d JOIN m) JOIN e) JOIN r) JOIN other
DELETE r
