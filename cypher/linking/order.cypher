// The order of the events of the document $id, packed.
MATCH (p:TkgProfile {id: $id})
RETURN p.relations
