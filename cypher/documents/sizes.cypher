// How many candidate pairs each of the documents $ids has.
UNWIND $ids AS document
MATCH (d:Document {id: document})
RETURN document, d.candidates
