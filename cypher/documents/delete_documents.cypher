// Delete the nodes of the documents $ids themselves.
UNWIND $ids AS document
MATCH (d:Document {id: document})
DETACH DELETE d
