// The INVOLVES edges from the events of the documents $ids.
MATCH (d:Document)-[:MENTIONS]->(e:Event)-[r:INVOLVES]->(other:Entity)
WHERE d.id IN $ids
RETURN d.id, e.id, other.name, r.role, r.position, r.start_offset, r.end_offset
