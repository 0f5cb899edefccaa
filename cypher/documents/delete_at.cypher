// Delete the AT edges of the document $key.
MATCH (d:Document {id: $key})-[m:MENTIONS]->(e:Event)-[r:AT]->(other:Time)
// HINT (((d JOIN m) JOIN e) JOIN r) JOIN other
DELETE r
