// The SAME_AS edges from the events of the document $key.
MATCH (d:Document {id: $key})-[:MENTIONS]->(e:Event)-[:SAME_AS]->(other:Event)
RETURN d.id, e.id, other.id
