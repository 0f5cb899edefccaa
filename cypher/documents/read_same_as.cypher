// The SAME_AS edges from the events of the documents $ids.
UNWIND $ids AS document
MATCH (d:Document {id: document})
MATCH (d)-[:MENTIONS]->(e:Event)
MATCH (e)-[:SAME_AS]->(other:Event)
RETURN document, e.id, other.id
