// Keep other writers waiting until this transaction ends.
MATCH (g:TkgGraph)
SET g.format = g.format
RETURN g.format
