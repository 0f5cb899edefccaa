// The same for the events that name an entity, under any of its aliases.
MATCH (n:Entity {name: $name})<-[names:INVOLVES]-(own:Event)-[i:INSTANCE_OF]->(c:EventCluster)
WHERE c.salience > $least
// HINT (((n JOIN names) JOIN own) JOIN i) JOIN c
RETURN DISTINCT c.id AS id, c.salience AS salience, c.report AS report
UNION
MATCH (n:Entity {name: $name})<-[a:ALIAS_OF]-(alias:Entity)<-[names:INVOLVES]-(own:Event)-[i:INSTANCE_OF]->(c:EventCluster)
WHERE c.salience > $least
// HINT (((((n JOIN a) JOIN alias) JOIN names) JOIN own) JOIN i) JOIN c
RETURN DISTINCT c.id AS id, c.salience AS salience, c.report AS report
