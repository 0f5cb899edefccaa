// The profiles of the documents $ids, with their links.
UNWIND $ids AS id
MATCH (p:TkgProfile {id: id})
RETURN p.id, p.content, p.clusters, p.stories, p.voice
