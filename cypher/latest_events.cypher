// The most recent events that are dated by a time in their text. It takes no parameter.
MATCH (e:Event)-[:AT]->(t:Time)
WHERE e.status IN ['past', 'ongoing'] AND e.earliest IS NOT NULL
RETURN e.id AS id, e.text AS text, t.text AS said, e.earliest AS earliest, e.latest AS latest, e.sentence AS sentence
ORDER BY earliest DESC, id
LIMIT 100
