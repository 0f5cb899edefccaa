// Every document's corrections, without the packed analyses.
MATCH (l:CorrectionLog)
RETURN l.id, l.entries
