// A page of the stories that have news within a period: the most reported first, or the newest.
MATCH (s:Story)
WHERE coalesce(s.published, '~') >= $since AND coalesce(s.earliest, s.published, '') <= $until
RETURN s.id, s.title, s.earliest, s.latest, s.published, s.articles
ORDER BY CASE WHEN $newest_first THEN coalesce(s.published, '') ELSE '' END DESC, s.articles DESC, s.id
SKIP $skip LIMIT $count
