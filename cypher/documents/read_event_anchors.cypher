// The ANCHORED_ON edges from the times of the document $key.
MATCH (d:Document {id: $key})-[m:MENTIONS]->(t:Time)-[r:ANCHORED_ON]->(other:Event)
// HINT (((d JOIN m) JOIN t) JOIN r) JOIN other
RETURN d.id, t.id, other.id
