// Delete the times of the documents $ids.
UNWIND $ids AS document
MATCH (d:Document {id: document})
MATCH (d)-[:MENTIONS]->(t:Time)
DETACH DELETE t
