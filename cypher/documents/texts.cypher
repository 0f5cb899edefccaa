// What the sources gave for the documents $ids.
UNWIND $ids AS document
MATCH (d:Document {id: document})
RETURN document, d.text, d.published, d.title, d.url, d.triggers, d.publisher
