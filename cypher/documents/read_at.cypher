// The AT edges from the events of the document $key.
MATCH (d:Document {id: $key})-[:MENTIONS]->(e:Event)-[:AT]->(other:Time)
RETURN d.id, e.id, other.id
