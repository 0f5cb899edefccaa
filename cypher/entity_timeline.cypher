// The dated events of a person, a body or a place, across documents.
// :param {name: '北京'}
MATCH (:Entity {name: $name})<-[r:INVOLVES]-(e:Event)
WHERE e.earliest IS NOT NULL AND e.status <> 'unreal'
RETURN e.id AS id, e.text AS text, r.role AS role, e.earliest AS earliest, e.latest AS latest, e.sentence AS sentence
ORDER BY earliest, id
LIMIT 100
