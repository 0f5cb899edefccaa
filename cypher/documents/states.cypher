// What decides whether each of the documents $ids needs work.
UNWIND $ids AS document
MATCH (d:Document {id: document})
RETURN document, d.fingerprint, d.model, d.resolved, d.corrections
