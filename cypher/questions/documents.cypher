UNWIND $ids AS key
MATCH (d:Document {id: key})
RETURN d.id, d.title, d.url, d.published, d.publisher, d.text
