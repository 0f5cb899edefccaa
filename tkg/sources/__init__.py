"""Files, folders, feeds, pages and standard input, read as a lazy stream of documents."""

from tkg.sources.dates import parse_published
from tkg.sources.items import Arrival, Reject, to_document
from tkg.sources.json_items import parse_json
from tkg.sources.options import FORMATS, SourceOptions
from tkg.sources.reading import Poller, read

__all__ = [
    "FORMATS",
    "Arrival",
    "Poller",
    "Reject",
    "SourceOptions",
    "parse_json",
    "parse_published",
    "read",
    "to_document",
]
