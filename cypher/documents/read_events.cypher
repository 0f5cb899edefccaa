// The events of the document $key.
MATCH (d:Document {id: $key})-[:MENTIONS]->(e:Event)
RETURN d.id, e.id, e.document, e.text, e.type, e.status, e.sentence, e.published, e.linked_time, e.same_as,
  e.time, e.earliest, e.latest, e.in_title, e.position, e.start_offset, e.end_offset
