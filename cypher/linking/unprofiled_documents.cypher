// Documents in a story that have no profile.
MATCH (d:Document)
WHERE EXISTS { MATCH (d)-[:COVERS]->(:Story) }
WITH d.id AS document, d.id + '#links' AS part
OPTIONAL MATCH (p:TkgProfile {id: part})
WITH document, p
WHERE p.id IS NULL
RETURN document, document AS id
