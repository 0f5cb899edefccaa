MATCH (e:Event {id: $event})<-[:MENTIONS]-(d:Document)
RETURN e.id, d.id, e.text, e.sentence, e.earliest, e.latest, d.published, d.title, d.url, d.publisher, d.fingerprint,
  d.model, e.type, e.status, d.resolved
