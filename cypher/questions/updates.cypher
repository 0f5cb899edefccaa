MATCH (:EventCluster {id: $cluster})<-[r:UPDATES]-(d:Document)
WHERE coalesce(d.published, '~') <= $as_of
RETURN d.id AS id, d.id AS document, '' AS text, r.sentence, r.earliest, r.latest, d.published, d.title, d.url,
  d.publisher, d.fingerprint, d.model, r.stance
