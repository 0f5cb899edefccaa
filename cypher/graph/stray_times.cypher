// Times that no document mentions.
MATCH (n:Time)
WHERE NOT EXISTS { MATCH (n)<-[:MENTIONS]-(:Document) }
RETURN n.document, n.id
