MATCH (d:Document)
RETURN d.publisher AS publisher, count(*) AS articles, min(d.published) AS first, max(d.published) AS last
ORDER BY articles DESC, publisher
