// Every resolved document, with its publication date.
MATCH (d:Document)
WHERE d.resolved
RETURN d.id, d.published
