"""Which format a source is in, and the reader for it."""

import re
from collections.abc import Callable, Iterator

from tkg.errors import InputError
from tkg.sources.content import Content
from tkg.sources.feeds import FEED_ROOT, Listed, read_feed, read_opml
from tkg.sources.items import Item, Reject
from tkg.sources.json_items import read_json, read_json_lines
from tkg.sources.limits import LONGEST_DOCUMENT
from tkg.sources.options import SourceOptions
from tkg.sources.pages import read_page
from tkg.sources.tables import read_csv, read_xlsx, separator_of

SUFFIXES = {
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    **dict.fromkeys([".xml", ".rss", ".atom", ".rdf"], "feed"),
    **dict.fromkeys([".html", ".htm", ".shtml", ".xhtml"], "html"),
    **dict.fromkeys([".xlsx", ".xlsm"], "xlsx"),
    **dict.fromkeys([".txt", ".text"], "text"),
    **{".json": "json", ".csv": "csv", ".tsv": "tsv", ".opml": "opml"},
}

_NOT_READ = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file; save it as xlsx, CSV or text",
    b"%PDF-": "a PDF file; save its text",
    b"{\\rtf": "an RTF file; save it as text",
    b"BZh9": "packed with bzip2; unpack it or use gzip",
    b"\xfd7zXZ": "packed with xz; unpack it or use gzip",
    b"\x28\xb5\x2f\xfd": "packed with Zstandard; unpack it or use gzip",
}
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
_FIRST_TAG = re.compile(r"(?:\s+|<\?.*?>|<!--.*?-->)*+<(!doctype\s+\w+|[a-z][\w:]*)", re.IGNORECASE | re.DOTALL)
_HTML_TAG = re.compile("html|head|body|meta|title|link|script|style|div|article|section|main|p|h[1-6]|table")
_OBJECT_LINE = re.compile(r'\{\s*".*\},?')


def read_items(content: Content, options: SourceOptions, format: str | None) -> Iterator[Item | Listed | Reject]:
    return _READERS[format or format_of(content, options)](content, options)


def format_of(content: Content, options: SourceOptions) -> str:
    """By content first: servers and people give files any name."""
    if content.head.startswith(b"PK\x03\x04"):
        return "xlsx"
    for magic, what in _NOT_READ.items():
        if content.head.startswith(magic):
            raise InputError(f"the file is {what}")
    named, opening = SUFFIXES.get(content.suffix), content.opening
    if named not in ("json", "jsonl", "csv", "tsv") and len(_BINARY.findall(opening[:1_000])) > 20:
        raise InputError("the file is not text; if it is, name its encoding with --encoding")
    return (
        _markup_format(opening, named)
        or _json_format(opening, named)
        or (named if named not in (None, "text") else None)
        or ("csv" if separator_of(opening, options)[1] > (0 if options.text_column else 1) else "text")
    )


def _markup_format(opening: str, named: str | None) -> str | None:
    if not (first := _FIRST_TAG.match(opening)):
        return None
    tag = first[1].split()[-1].lower()
    if tag == "opml":
        return "opml"
    if tag != "html" and FEED_ROOT.search(opening):
        return "feed"
    if _HTML_TAG.fullmatch(tag):
        if named not in (None, "html", "text"):
            raise InputError("a web page stands where data was expected; if it is an article, use --input-format html")
        return "html"
    return "feed" if opening.startswith("<?xml") else None


def _json_format(opening: str, named: str | None) -> str | None:
    lines = [line.rstrip() for line in opening.split("\n", 50)[:50] if line.strip()]
    if not lines:
        return None
    if re.match(r"\[\s*[{\]]", opening):
        return "jsonl" if named == "jsonl" and lines[0].endswith("]") else "json"
    if lines[0] == "{" and not (named == "jsonl" and any(map(_OBJECT_LINE.fullmatch, lines))):
        return "json"
    if _OBJECT_LINE.fullmatch(lines[0]):
        return "json" if named == "json" and len(lines) == 1 else "jsonl"
    # The first line may be the broken one.
    if (named in (None, "json") or opening.startswith("{")) and any(map(_OBJECT_LINE.fullmatch, lines)):
        return "json" if named != "jsonl" and any(line.endswith("[") for line in lines[:10]) else "jsonl"
    if re.match(r'\{\s*"|\[{3}', opening):
        return "jsonl" if named == "jsonl" else "json"
    return None


def _read_text(content: Content, options: SourceOptions) -> Iterator[Item]:
    text = content.text(LONGEST_DOCUMENT, "the text")
    content.check_decoded(text)
    yield Item(None, {"text": "\n".join(line.rstrip() for line in text.rstrip("\x1a").strip().split("\n"))})


_READERS: dict[str, Callable[[Content, SourceOptions], Iterator[Item | Listed | Reject]]] = {
    "jsonl": read_json_lines,
    "json": read_json,
    "csv": read_csv,
    "tsv": read_csv,
    "xlsx": read_xlsx,
    "feed": read_feed,
    "opml": read_opml,
    "html": read_page,
    "text": _read_text,
}
