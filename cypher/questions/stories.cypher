UNWIND $ids AS key
MATCH (s:Story {id: key})
RETURN s.id, s.title, s.earliest, s.latest, s.published, s.articles
