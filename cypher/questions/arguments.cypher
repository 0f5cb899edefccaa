MATCH (:Event {id: $event})-[r:INVOLVES]->(n:Entity)
RETURN r.role, r.start_offset, r.end_offset, n.name, n.kind
ORDER BY r.position
