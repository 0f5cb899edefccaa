// The articles whose events name someone, for a name that yields no terms.
MATCH (:Entity {name: $term})<-[:INVOLVES]-(e:Event)<-[:MENTIONS]-(d:Document)
RETURN d.id AS document, 0.05 * count(e) AS weight, d.published AS published, d.publisher AS publisher
ORDER BY weight DESC, document
LIMIT $most
