// The times of the document $key.
MATCH (d:Document {id: $key})-[:MENTIONS]->(t:Time)
RETURN d.id, t.id, t.document, t.text, t.type, t.value, t.mod, t.reference, t.earliest, t.latest, t.anchor,
  t.position, t.start_offset, t.end_offset
