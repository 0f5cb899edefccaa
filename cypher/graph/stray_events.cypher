// Events that no document mentions.
MATCH (n:Event)
WHERE NOT EXISTS { MATCH (n)<-[:MENTIONS]-(:Document) }
RETURN n.document, n.id
