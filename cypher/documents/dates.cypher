// The publication dates of the documents $ids.
UNWIND $ids AS document
MATCH (d:Document {id: document})
RETURN document, d.published
