MATCH (:Event {id: $source})-[link:SAME_AS]->(first:Event)
WHERE first.id = $target
DELETE link
