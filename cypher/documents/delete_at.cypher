// Delete the AT edges of the documents $ids.
UNWIND $ids AS document
MATCH (d:Document {id: document})
MATCH (d)-[:MENTIONS]->(e:Event)
MATCH (e)-[r:AT]->(:Time)
DELETE r
