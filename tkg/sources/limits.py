"""What tkg refuses to read. docs/sources.md states the same figures."""

MB = 1_000_000

LONGEST_DOCUMENT = 500_000
"""Characters of one text."""

LONGEST_ID = 1_000
"""Characters of an id, which must fit in a key of Neo4j's indexes."""

LONGEST_LINE = 8 * MB
"""Characters of one line or row: room for the longest document with every character escaped."""

LARGEST_DOWNLOAD = 50 * MB
"""Bytes of one response, as sent."""

LARGEST_WHOLE = 200 * MB
"""Unpacked size of what cannot be streamed: a feed, a workbook, one JSON value."""

LARGEST_PAGE = 10 * MB
"""Characters of a page's HTML."""

LARGEST_UNPACKED = 50_000 * MB
"""Bytes that a gzip file may unpack to."""

HIGHEST_PACKING = 800
"""How many times its own size a gzip file may unpack to, once past 2 MB. News reaches about 4."""

DEEPEST_NESTING = 500
"""Levels of JSON values or HTML elements."""

MOST_FEED_PAGES = 100
"""Pages of one JSON Feed that are followed."""

DEEPEST_WRAPPING = 3
"""Levels of gzip within gzip, or of feed lists within feed lists."""
