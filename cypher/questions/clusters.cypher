UNWIND $ids AS key
MATCH (c:EventCluster {id: key})
RETURN c.id, c.story, c.report, c.summary, c.type, c.state, c.earliest, c.latest, c.reason, c.confidence,
  c.disagreement, c.articles, c.voices, c.importance, c.salience, c.sequence
