// A row if an event outside $documents involves $name.
MATCH (n:Entity {name: $name})<-[:INVOLVES]-(e:Event)
WHERE NOT e.document IN $documents
RETURN 1 LIMIT 1
