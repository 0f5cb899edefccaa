"""Event clusters, stories, entities and the search index, derived when documents are written."""
