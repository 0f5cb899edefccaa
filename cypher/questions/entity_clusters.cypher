// The same for the events that name an entity, under any of its aliases.
MATCH (:Entity {name: $name})<-[:INVOLVES]-(:Event)-[:INSTANCE_OF]->(c:EventCluster)
WHERE c.salience > $least
RETURN DISTINCT c.id AS id, c.salience AS salience, c.report AS report
UNION
MATCH (:Entity {name: $name})<-[:ALIAS_OF]-(:Entity)<-[:INVOLVES]-(:Event)-[:INSTANCE_OF]->(c:EventCluster)
WHERE c.salience > $least
RETURN DISTINCT c.id AS id, c.salience AS salience, c.report AS report
