// The INVOLVES edges from the events of the document $key.
MATCH (d:Document {id: $key})-[m:MENTIONS]->(e:Event)-[r:INVOLVES]->(other:Entity)
// HINT (((d JOIN m) JOIN e) JOIN r) JOIN other
RETURN d.id, e.id, other.name, r.role, r.position, r.start_offset, r.end_offset
