"""Questions over the graph. Words only choose X, a story or a subject; the rows come from the queries in `cypher/`.

`asking` reads a question, `retrieval`, `candidates` and `ranking` match words to events, `finding` says what X is,
`timelines` and `order` choose and place the rows, and `reader` builds them. Nothing here writes.
"""
