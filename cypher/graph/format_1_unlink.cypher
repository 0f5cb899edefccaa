// Delete the SAME_AS edges from the events of the document $key to those of others. Linking makes them anew.
MATCH (d:Document {id: $key})-[:MENTIONS]->(:Event)-[r:SAME_AS]->(other:Event)
WHERE other.document <> d.id
DELETE r
