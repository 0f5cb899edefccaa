MATCH (l:TkgLinking)
RETURN l.dictionary, l.clock
