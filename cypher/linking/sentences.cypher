// The sentences of the events $ids.
UNWIND $ids AS id
MATCH (e:Event {id: id})
RETURN e.id, e.sentence
