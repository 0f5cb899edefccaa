// The ANCHORED_ON edges from the times of the document $key.
MATCH (d:Document {id: $key})-[:MENTIONS]->(t:Time)-[:ANCHORED_ON]->(other:Time)
RETURN d.id, t.id, other.id
