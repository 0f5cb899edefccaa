// How far an upgrade has come, and whether a relink has yet to clear the derived data.
MATCH (g:TkgGraph)
RETURN g.upgrade, g.relink
