// How many documents wait to be linked.
MATCH (q:TkgUnlinked)
RETURN count(*)
