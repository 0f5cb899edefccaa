// The CANDIDATE edges from the events of the document $key.
MATCH (d:Document {id: $key})-[:MENTIONS]->(e:Event)-[r:CANDIDATE]->(other:Event)
RETURN d.id, e.id, other.id, r.before, r.after, r.overlap, r.unknown
