// What derived the links.
MATCH (r:TkgLinking)
RETURN r.linker, r.dictionary, r.stamp, r.clock
