// Resolved documents that are in no story.
MATCH (d:Document)
WHERE d.resolved AND NOT EXISTS { MATCH (d)-[:COVERS]->(:Story) }
RETURN d.id, d.id AS id
