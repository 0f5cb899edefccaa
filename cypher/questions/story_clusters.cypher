// A story's clusters by salience: all, or those above `least`.
MATCH (:Story {id: $story})<-[:IN_STORY]-(c:EventCluster)
WHERE c.salience > $least
RETURN c.id, c.salience, c.report, c.summary
