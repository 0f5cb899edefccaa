// The SAME_AS edges that linking made.
MATCH (a:Event)-[:SAME_AS]->(b:Event)
WHERE a.document <> b.document
RETURN a.id, b.id
