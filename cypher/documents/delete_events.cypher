// Delete the events of the documents $ids.
UNWIND $ids AS document
MATCH (d:Document {id: document})
MATCH (d)-[:MENTIONS]->(e:Event)
DETACH DELETE e
