// The documents that have the identity key $key.
MATCH (k:TkgKey {id: $key})-[:IDENTIFIES]->(d:Document)
RETURN k.id, d.id
