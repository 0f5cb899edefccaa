// The events of the documents $ids.
UNWIND $ids AS document
MATCH (d:Document {id: document})
MATCH (d)-[:MENTIONS]->(e:Event)
RETURN document, e.id, e.document, e.text, e.type, e.status, e.sentence, e.published, e.linked_time, e.same_as,
  e.time, e.earliest, e.latest, e.position, e.start_offset, e.end_offset
