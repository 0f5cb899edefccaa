// Every document.
MATCH (d:Document)
RETURN d.id, d.model, d.resolved, d.corrections IS NOT NULL
