// The parts $ids of documents' profiles.
UNWIND $ids AS id
MATCH (p:TkgProfile {id: id})
RETURN p.id, p.text
