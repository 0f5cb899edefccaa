// Delete the BEFORE edges of the document $key.
MATCH (d:Document {id: $key})-[:MENTIONS]->(e:Event)-[r:BEFORE]->(:Event)
DELETE r
