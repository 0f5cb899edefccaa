// Every document's correction log, whole.
MATCH (l:CorrectionLog)
RETURN l.id, l.entries, l.original
ORDER BY l.id
