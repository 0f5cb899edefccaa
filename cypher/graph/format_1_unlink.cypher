// Delete the SAME_AS edges from the events of the document $key to those of others. Linking makes them anew.
MATCH (d:Document {id: $key})-[m:MENTIONS]->(e:Event)-[r:SAME_AS]->(other:Event)
WHERE other.document <> d.id
// HINT (((d JOIN m) JOIN e) JOIN r) JOIN other
DELETE r
