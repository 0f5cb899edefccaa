// The AT edges from the events of the documents $ids.
UNWIND $ids AS document
MATCH (d:Document {id: document})
MATCH (d)-[:MENTIONS]->(e:Event)
MATCH (e)-[:AT]->(other:Time)
RETURN document, e.id, other.id
