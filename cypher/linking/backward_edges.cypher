// Clusters with a PRECEDES edge that their dates forbid, or that leaves their story.
MATCH (a:EventCluster)-[:PRECEDES]->(b:EventCluster)
WHERE b.latest < a.earliest OR a.story <> b.story
RETURN DISTINCT '' AS document, a.id
