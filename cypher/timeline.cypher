// The events of one document in order: an event comes after all that are known to precede it.
// :param {document: 'DOCUMENT'}
MATCH (:Document {id: $document})-[:MENTIONS]->(e:Event)
WHERE e.status <> 'unreal'
OPTIONAL MATCH (earlier:Event)-[:BEFORE]->(e)
WITH e, count(earlier) AS preceded_by
RETURN e.id AS id, e.text AS text, e.earliest AS earliest, e.latest AS latest, e.sentence AS sentence
ORDER BY preceded_by, e.position
