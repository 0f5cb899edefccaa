// The INVOLVES edges from the events of the documents $ids.
UNWIND $ids AS document
MATCH (d:Document {id: document})
MATCH (d)-[:MENTIONS]->(e:Event)
MATCH (e)-[r:INVOLVES]->(other:Entity)
RETURN document, e.id, other.name, r.role, r.position, r.start_offset, r.end_offset
