// The articles that hold the term $key.
MATCH (t:Term {id: $key})-[r:OCCURS_IN]->(d:Document)
RETURN t.id, d.id, r.weight
