// The dated events of a person, a body or a place, across documents and under all of its names.
// :param {name: '北京'}
MATCH (asked:Entity {name: $name})-[:ALIAS_OF*0..1]->(:Entity)<-[:ALIAS_OF*0..1]-(named:Entity)
WITH DISTINCT named
MATCH (named)<-[r:INVOLVES]-(e:Event)
WHERE e.earliest IS NOT NULL AND e.status <> 'unreal'
RETURN e.id AS id, e.text AS text, r.role AS role, e.earliest AS earliest, e.latest AS latest, e.sentence AS sentence
ORDER BY earliest, id
LIMIT 100
