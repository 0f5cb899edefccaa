// Delete the BEFORE edges of the documents $ids.
UNWIND $ids AS document
MATCH (d:Document {id: document})
MATCH (d)-[:MENTIONS]->(e:Event)
MATCH (e)-[r:BEFORE]->(:Event)
DELETE r
