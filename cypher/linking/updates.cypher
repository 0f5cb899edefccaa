// The sentences that postpone, cancel or deny the cluster $key, in the shape of its reports.
MATCH (c:EventCluster {id: $key})<-[r:UPDATES]-(d:Document)
RETURN c.id, d.id, d.id AS document, d.published, false AS in_title, 'other' AS type, '' AS text, r.sentence,
  r.earliest, r.latest, r.stance, r.dating, r.prominence, r.line_start, r.line_end, r.voice, r.story
