// The reports of the cluster $key.
MATCH (c:EventCluster {id: $key})<-[r:INSTANCE_OF]-(e:Event)
RETURN c.id, e.id, e.document, e.published, e.in_title, e.type, e.text, e.sentence,
  r.earliest, r.latest, r.stance, r.dating, r.prominence, r.line_start, r.line_end, r.voice, r.story
