// The ANCHORED_ON edges from the times of the documents $ids.
UNWIND $ids AS document
MATCH (d:Document {id: document})
MATCH (d)-[:MENTIONS]->(t:Time)
MATCH (t)-[:ANCHORED_ON]->(other:Event)
RETURN document, t.id, other.id
