// The user's dictionary.
MATCH (l:TkgLinking)
RETURN l.dictionary
