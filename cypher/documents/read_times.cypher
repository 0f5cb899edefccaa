// The times of the documents $ids.
UNWIND $ids AS document
MATCH (d:Document {id: document})
MATCH (d)-[:MENTIONS]->(t:Time)
RETURN document, t.id, t.document, t.text, t.type, t.value, t.mod, t.reference, t.earliest, t.latest, t.anchor,
  t.position, t.start_offset, t.end_offset
