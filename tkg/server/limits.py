"""The limits of the HTTP and MCP servers. docs/http.md states the same figures."""

LARGEST_BODY = 8_000_000
"""Bytes of a request: room for the longest document with every character escaped."""

MOST_ARTICLES = 1_000
"""Articles of one request."""

MOST_ROWS = 1_000
"""Rows of one page."""

LONGEST_PARAMETER = 2_100
"""Characters of a parameter: room for an event of the document with the longest id."""

RATE = 60_000
"""Requests a minute from one address, unless `--rate` says otherwise."""

LONGEST_QUEUE = 60
"""Seconds that a request waits for its turn."""
