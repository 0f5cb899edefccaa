// The entities of the documents $ids.
UNWIND $ids AS document
MATCH (d:Document {id: document})
MATCH (d)-[:MENTIONS]->(e:Event)
MATCH (e)-[:INVOLVES]->(n:Entity)
RETURN DISTINCT n.name
