// The OVERLAP edges from the events of the documents $ids.
UNWIND $ids AS document
MATCH (d:Document {id: document})
MATCH (d)-[:MENTIONS]->(e:Event)
MATCH (e)-[r:OVERLAP]->(other:Event)
RETURN document, e.id, other.id, r.confidence, r.reason
