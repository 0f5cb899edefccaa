// The model's own analysis of the document $id, packed.
MATCH (l:CorrectionLog {id: $id})
RETURN l.original
