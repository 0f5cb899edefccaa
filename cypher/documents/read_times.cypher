// The times of the documents $ids.
MATCH (d:Document)-[:MENTIONS]->(t:Time)
WHERE d.id IN $ids
RETURN d.id, t.id, t.document, t.text, t.type, t.value, t.mod, t.reference, t.earliest, t.latest, t.anchor,
  t.position, t.start_offset, t.end_offset
