// The articles of the story $key.
MATCH (s:Story {id: $key})<-[:COVERS]-(d:Document)
RETURN s.id, d.id, d.published
