// The documents $ids of a format 1 graph, in the columns of documents/read_documents.
UNWIND $ids AS document
MATCH (d:Document {id: document})
RETURN document, d.id, d.title, d.url, NULL AS publisher, d.published, d.text, d.triggers, d.fingerprint, d.model,
  d.evidence, d.corrections, d.inference, d.resolved, d.proven, d.relations, d.times, d.events, d.arguments, d.candidates
