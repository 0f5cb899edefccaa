// The articles in which a term weighs most.
MATCH (:Term {id: $term})-[o:OCCURS_IN]->(d:Document)
RETURN d.id, o.weight, d.published, d.publisher
ORDER BY o.weight DESC, d.id
LIMIT $most
