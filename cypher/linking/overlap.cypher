// The OVERLAP edges of the document $key.
MATCH (d:Document {id: $key})-[m:MENTIONS]->(a:Event)-[r:OVERLAP]->(b:Event)
// HINT (((d JOIN m) JOIN a) JOIN r) JOIN b
RETURN d.id, a.id, b.id,
  CASE WHEN d.corrections IS NULL AND r.confidence > 0.999 THEN 0.999 ELSE r.confidence END
