// Delete the AFTER edges of the document $key.
MATCH (d:Document {id: $key})-[:MENTIONS]->(e:Event)-[r:AFTER]->(:Event)
DELETE r
