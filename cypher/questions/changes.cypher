// The clusters that changed after a cursor, or the last ones to change.
MATCH (c:EventCluster)
WHERE (c.changed > $tick OR (c.changed = $tick AND c.id > $after)) AND ($story = '' OR c.story = $story)
  AND (c.salience > $least OR c.state IN ['cancelled', 'denied'])
RETURN c.id, c.changed
ORDER BY c.changed * $direction, CASE WHEN $direction < 0 THEN c.id ELSE '' END DESC, c.id
LIMIT $count
