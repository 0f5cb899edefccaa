// The terms that index the documents $ids.
UNWIND $ids AS document
MATCH (d:Document {id: document})
MATCH (d)-[:CONTAINS_PASSAGE]->(p:Passage)
MATCH (p)<-[:INDEXES]-(t:Term)
RETURN DISTINCT t.id
