// The story of each brief of the document $key.
MATCH (d:Document {id: $key})-[r:COVERS]->(s:Story)
RETURN d.id, r.start_offset, s.id, r.voice
