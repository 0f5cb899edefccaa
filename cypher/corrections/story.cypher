// The title of the story $story, with its four main clusters and their best reports.
MATCH (s:Story {id: $story})<-[:IN_STORY]-(c:EventCluster)
RETURN s.title, c.id, c.report
ORDER BY c.salience DESC, c.id
LIMIT 4
