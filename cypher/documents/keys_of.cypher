// The identity keys of the document $key.
MATCH (:Document {id: $key})<-[:IDENTIFIES]-(k:TkgKey)
RETURN k.id
