// The reports of a cluster in order of publication, and each article's most prominent one first.
MATCH (this:EventCluster {id: $cluster})<-[r:INSTANCE_OF]-(e:Event)<-[m:MENTIONS]-(d:Document)
WHERE coalesce(d.published, '~') <= $as_of
// HINT (((this JOIN r) JOIN e) JOIN m) JOIN d
RETURN e.id, d.id, e.text, e.sentence, r.earliest, r.latest, d.published, d.title, d.url, d.publisher, d.fingerprint,
  d.model, r.stance
ORDER BY coalesce(d.published, '~'), d.id, r.prominence DESC, e.id
