// The ANCHORED_ON edges from the times of the documents $ids.
MATCH (d:Document)-[:MENTIONS]->(t:Time)-[:ANCHORED_ON]->(other:Time)
WHERE d.id IN $ids
RETURN d.id, t.id, other.id
