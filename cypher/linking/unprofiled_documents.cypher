// Documents in a story that have no profile.
MATCH (d:Document)
WHERE EXISTS { MATCH (d)-[:COVERS]->(:Story) }
OPTIONAL MATCH (p:TkgProfile {id: d.id})
WITH d, p
WHERE p.id IS NULL
RETURN d.id, d.id AS id
