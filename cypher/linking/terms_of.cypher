// The terms under which $document is indexed.
MATCH (d:Document {id: $document})<-[:OCCURS_IN]-(t:Term)
RETURN t.id
