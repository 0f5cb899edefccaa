// The clusters of the story $key.
MATCH (s:Story {id: $key})<-[:IN_STORY]-(c:EventCluster)
RETURN s.id, c.id, c.importance
