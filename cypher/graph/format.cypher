// The graph's format version and zone.
MATCH (g:TkgGraph)
RETURN g.format AS format, g.zone AS zone
