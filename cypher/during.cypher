// What happened during an event, by its own document. OVERLAP is stored once, so it is matched without direction.
// :param {event: 'DOCUMENT#e3'}
MATCH (:Event {id: $event})-[r:OVERLAP]-(e:Event)
RETURN e.id AS id, e.text AS text, e.earliest AS earliest, e.latest AS latest, e.sentence AS sentence,
  r.confidence AS confidence, r.reason AS reason
ORDER BY e.earliest, e.position
