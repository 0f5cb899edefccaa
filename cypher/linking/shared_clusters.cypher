// The clusters that several articles report.
MATCH (c:EventCluster)
WHERE c.articles > 1
RETURN c.id
