// The story of each brief of an article. The main one starts at 0.
MATCH (:Document {id: $document})-[v:COVERS]->(s:Story)
RETURN v.start_offset, s.id
