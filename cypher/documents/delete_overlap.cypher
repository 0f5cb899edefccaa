// Delete the OVERLAP edges of the document $key.
MATCH (d:Document {id: $key})-[:MENTIONS]->(e:Event)-[r:OVERLAP]->(:Event)
DELETE r
