// Delete the events of the document $key.
MATCH (d:Document {id: $key})-[:MENTIONS]->(e:Event)
DETACH DELETE e
