// What happened before an event, by its own document.
// :param {event: 'DOCUMENT#e3'}
MATCH (:Event {id: $event})<-[r:BEFORE]-(e:Event)
RETURN e.id AS id, e.text AS text, e.earliest AS earliest, e.latest AS latest, e.sentence AS sentence,
  r.confidence AS confidence, r.reason AS reason
ORDER BY e.earliest, e.position
