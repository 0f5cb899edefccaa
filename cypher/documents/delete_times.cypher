// Delete the times of the document $key.
MATCH (d:Document {id: $key})-[:MENTIONS]->(t:Time)
DETACH DELETE t
