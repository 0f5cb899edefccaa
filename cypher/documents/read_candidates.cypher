// The CANDIDATE edges from the events of the documents $ids.
UNWIND $ids AS document
MATCH (d:Document {id: document})
MATCH (d)-[:MENTIONS]->(e:Event)
MATCH (e)-[r:CANDIDATE]->(other:Event)
RETURN document, e.id, other.id, r.before, r.after, r.overlap, r.unknown
