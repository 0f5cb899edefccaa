// The documents $ids.
UNWIND $ids AS document
MATCH (d:Document {id: document})
RETURN document, d.id, d.title, d.url, d.publisher, d.published, d.text, d.triggers, d.fingerprint, d.model,
  d.evidence, d.corrections, d.inference, d.resolved, d.proven, d.relations, d.times, d.events, d.arguments, d.candidates
