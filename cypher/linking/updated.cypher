// The clusters that the document $key postpones, cancels or denies.
MATCH (d:Document {id: $key})-[:UPDATES]->(c:EventCluster)
RETURN d.id, c.id
