// The BEFORE edges of the document $key.
MATCH (d:Document {id: $key})-[:MENTIONS]->(a:Event)-[r:BEFORE]->(b:Event)
RETURN d.id, a.id, b.id, r.confidence
