// Delete the AT edges of the document $key.
MATCH (d:Document {id: $key})-[:MENTIONS]->(e:Event)-[r:AT]->(:Time)
DELETE r
