// The INVOLVES edges from the events of the document $key.
MATCH (d:Document {id: $key})-[:MENTIONS]->(e:Event)-[r:INVOLVES]->(other:Entity)
RETURN d.id, e.id, other.name, r.role, r.position, r.start_offset, r.end_offset
