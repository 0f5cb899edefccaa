"""Which format a source is in, and the reader for it."""

from collections.abc import Iterator

from tkg.sources.content import Content
from tkg.sources.items import Item, Reject
from tkg.sources.json_items import read_json, read_json_lines
from tkg.sources.limits import LONGEST_DOCUMENT
from tkg.sources.options import SourceOptions


def read_items(content: Content, options: SourceOptions) -> Iterator[Item | Reject]:
    if content.suffix == ".json":
        yield from read_json(content, options)
    elif content.suffix == ".jsonl" or content.opening.startswith("{"):
        yield from read_json_lines(content, options)
    else:
        text = content.text(LONGEST_DOCUMENT, "the text")
        content.check_decoded(text)
        yield Item(None, {"text": text.strip()})
