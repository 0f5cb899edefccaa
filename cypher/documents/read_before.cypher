// The BEFORE edges from the events of the document $key.
MATCH (d:Document {id: $key})-[:MENTIONS]->(e:Event)-[r:BEFORE]->(other:Event)
RETURN d.id, e.id, other.id, r.confidence, r.reason
