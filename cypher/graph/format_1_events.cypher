// The events of the document $key of a format 1 graph, in the columns of documents/read_events.
MATCH (d:Document {id: $key})-[:MENTIONS]->(e:Event)
RETURN d.id, e.id, e.document, e.text, e.type, e.status, e.sentence, e.published, e.linked_time, e.same_as,
  e.time, e.earliest, e.latest, false AS in_title, e.position, e.start_offset, e.end_offset
