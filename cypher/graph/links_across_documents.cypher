// Every SAME_AS edge between the events of two documents.
MATCH (a:Event)-[:SAME_AS]->(b:Event)
WHERE a.document <> b.document
RETURN a.id, b.id
