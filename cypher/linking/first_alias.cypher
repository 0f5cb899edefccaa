// A row if $name has an alias.
MATCH (n:Entity {name: $name})<-[:ALIAS_OF]-(:Entity)
RETURN 1 LIMIT 1
