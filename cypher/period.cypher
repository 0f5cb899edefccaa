// Events that surely lie within a period, from its first day up to, and not including, the day `until`.
// :param {since: '2024-03-04', until: '2024-03-05'}
MATCH (e:Event)
WHERE e.earliest >= $since AND e.latest < $until AND e.status <> 'unreal'
RETURN e.id AS id, e.text AS text, e.earliest AS earliest, e.latest AS latest, e.sentence AS sentence
ORDER BY earliest, id
LIMIT 100
