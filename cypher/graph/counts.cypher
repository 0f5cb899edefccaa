// How many there are of each kind of node and edge. AFTER mirrors BEFORE, so it has the same count.
MATCH (:Event) WITH count(*) AS total RETURN 'events' AS name, total
UNION ALL MATCH (:Time) WITH count(*) AS total RETURN 'times' AS name, total
UNION ALL MATCH (:Entity) WITH count(*) AS total RETURN 'entities' AS name, total
UNION ALL MATCH (:EventCluster) WITH count(*) AS total RETURN 'clusters' AS name, total
UNION ALL MATCH (:Story) WITH count(*) AS total RETURN 'stories' AS name, total
UNION ALL MATCH (:Event)-[:CANDIDATE]->() WITH count(*) AS total RETURN 'candidates' AS name, total
UNION ALL MATCH (:Event)-[:BEFORE]->() WITH count(*) AS total RETURN 'before' AS name, total
UNION ALL MATCH (:Event)-[:OVERLAP]->() WITH count(*) AS total RETURN 'overlap' AS name, total
UNION ALL MATCH (:Event)-[:SAME_AS]->() WITH count(*) AS total RETURN 'same_as' AS name, total
