// Delete the passages of the documents $ids.
UNWIND $ids AS document
MATCH (d:Document {id: document})
MATCH (d)-[:CONTAINS_PASSAGE]->(p:Passage)
DETACH DELETE p
