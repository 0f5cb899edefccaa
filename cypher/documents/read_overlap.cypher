// The OVERLAP edges from the events of the document $key.
MATCH (d:Document {id: $key})-[:MENTIONS]->(e:Event)-[r:OVERLAP]->(other:Event)
RETURN d.id, e.id, other.id, r.confidence, r.reason
