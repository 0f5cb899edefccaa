// The passages under any of ten terms: the embedded database scans for `IN $terms`, and Neo4j pays for each round trip.
MATCH (:Term {id: $t0})-[:INDEXES]->(p:Passage) RETURN p.id AS id
UNION ALL
MATCH (:Term {id: $t1})-[:INDEXES]->(p:Passage) RETURN p.id AS id
UNION ALL
MATCH (:Term {id: $t2})-[:INDEXES]->(p:Passage) RETURN p.id AS id
UNION ALL
MATCH (:Term {id: $t3})-[:INDEXES]->(p:Passage) RETURN p.id AS id
UNION ALL
MATCH (:Term {id: $t4})-[:INDEXES]->(p:Passage) RETURN p.id AS id
UNION ALL
MATCH (:Term {id: $t5})-[:INDEXES]->(p:Passage) RETURN p.id AS id
UNION ALL
MATCH (:Term {id: $t6})-[:INDEXES]->(p:Passage) RETURN p.id AS id
UNION ALL
MATCH (:Term {id: $t7})-[:INDEXES]->(p:Passage) RETURN p.id AS id
UNION ALL
MATCH (:Term {id: $t8})-[:INDEXES]->(p:Passage) RETURN p.id AS id
UNION ALL
MATCH (:Term {id: $t9})-[:INDEXES]->(p:Passage) RETURN p.id AS id
