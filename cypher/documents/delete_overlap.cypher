// Delete the OVERLAP edges of the documents $ids.
UNWIND $ids AS document
MATCH (d:Document {id: document})
MATCH (d)-[:MENTIONS]->(e:Event)
MATCH (e)-[r:OVERLAP]->(:Event)
DELETE r
