// The OVERLAP edges of the document $key.
MATCH (d:Document {id: $key})-[:MENTIONS]->(a:Event)-[r:OVERLAP]->(b:Event)
RETURN d.id, a.id, b.id, r.confidence
