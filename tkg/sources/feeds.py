"""RSS, Atom, JSON Feed, and OPML lists of them."""

import html
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urljoin

from tkg.errors import InputError, LimitError
from tkg.sources.addresses import without_secrets
from tkg.sources.content import Content
from tkg.sources.items import Item, Reject
from tkg.sources.limits import LARGEST_WHOLE, LONGEST_LINE
from tkg.sources.markup import paragraphs, without_markup
from tkg.sources.options import SourceOptions
from tkg.sources.pages import outlet_in
from tkg.zh.publishing import CUT_OFF

FEED_ROOT = re.compile(r"<(rss|(?:\w+:)?feed|rdf:RDF)(?:\s[^<>]*)?>", re.IGNORECASE)

_UNPARSED = r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)"
_ITEM_EDGE = re.compile(
    rf"{_UNPARSED}|(?P<open><(?:item|(?:\w+:)?entry)(?:\s[^<>]*)?(?<!/)>)|(?P<close></(?:item|(?:\w+:)?entry)\s*>)",
    re.DOTALL | re.IGNORECASE,
)
_BARE_AMPERSAND = re.compile(rf"{_UNPARSED}|&(?!#?\w+;)", re.DOTALL)
_FEED_END = re.compile(r"</(?:rss|channel|(?:\w+:)?feed|rdf:RDF)\s*>", re.IGNORECASE)
_ENTITY = re.compile(r"""<!ENTITY\s+[^%\s]\S*+\s+(?!["']&#\w+;["'])""")
_OUTLINE = re.compile(rf"""{_UNPARSED}|<outline\s((?:[^<>"']++|"[^"]*+"|'[^'<]*+')*+)""", re.DOTALL | re.IGNORECASE)
_FEED_ADDRESS = re.compile(r"""\bxmlUrl\s*=\s*(["'])(.*?)\1""", re.IGNORECASE)
_OUTLINE_TYPE = re.compile(r"""\btype\s*=\s*["'](include|link)["']""", re.IGNORECASE)
_LIST_ADDRESS = re.compile(r"""\burl\s*=\s*(["'])(.*?)\1""", re.IGNORECASE)
# feedparser takes a picture's caption for the item's content, and its title for the item's.
_MEDIA = re.compile(rf"{_UNPARSED}|<media:(description|title|text)\b[^<>]*(?<!/)>.*?(?:</media:\1>|\Z)", re.DOTALL)
_DATE_ELEMENTS = ("published", "created", "date", "pubtime", "publishtime", "time", "updated")


@dataclass(frozen=True, slots=True)
class Listed:
    """A feed or a list that an OPML list names, or the next page of a JSON Feed."""

    line: int
    address: str
    is_next_page: bool = False


def read_feed(content: Content, options: SourceOptions) -> Iterator[Item | Reject]:
    """Each item is parsed alone, so that a broken one costs only itself and its line is known."""
    text = content.text(LARGEST_WHOLE, "the feed")
    root = FEED_ROOT.search(text)
    if not root:
        raise InputError("not an RSS or Atom feed")
    if (prefix := root[1].rpartition(":")[0]) and root[1].endswith(":feed"):
        # feedparser knows Atom under few prefixes, so the feed's own is taken off.
        text = re.sub(rf"(</?){prefix}:|(xmlns):{prefix}(?==)", r"\1\2", text)
        root = FEED_ROOT.search(text) or root
    if _ENTITY.search(text, 0, root.start()):
        raise LimitError("the feed declares XML entities; the limit on their expansion is one character")
    channel = None
    line, counted, end = 1, 0, root.end()
    for start, end in _item_spans(text, root.end()):
        if channel is None:
            channel = _channel(root, text[root.end() : start])
        line, counted = line + text.count("\n", counted, start), start
        try:
            yield _item(root, text[start:end], line, channel, content)
        except InputError as error:
            yield Reject(content.name, line, str(error), text[start:end] if end - start <= LONGEST_LINE else None)
    if not _FEED_END.search(text, end):
        rest = text[end:].lstrip()
        line += text.count("\n", counted, len(text) - len(rest))
        yield Reject(content.name, line, "the feed is cut short", rest[:LONGEST_LINE] or None)


def _item_spans(text: str, position: int) -> Iterator[tuple[int, int]]:
    start = None
    for edge in _ITEM_EDGE.finditer(text, position):
        if edge.lastgroup and start is not None:
            yield start, edge.end() if edge["close"] else edge.start()
        if edge.lastgroup:
            start = edge.start() if edge["open"] else None
    if start is not None and (end := _FEED_END.search(text, start)):
        yield start, end.start()


def _parse(root: re.Match[str], inner: str) -> Any:
    import feedparser

    inner = _BARE_AMPERSAND.sub(lambda found: "&amp;" if found[0] == "&" else found[0], inner)
    data = f"{root[0]}{inner}</{root[1]}>".encode(errors="replace")
    try:
        # A stream, since feedparser takes bytes and strings for paths and addresses.
        return feedparser.parse(io.BytesIO(data), sanitize_html=False, resolve_relative_uris=False)
    except Exception as error:  # Its forgiving parser fails on broken markup in many ways.
        raise InputError(f"the XML is broken: {error}") from None


def _channel(root: re.Match[str], header: str) -> dict[str, Any]:
    with suppress(InputError):
        return dict(_parse(root, header[:LONGEST_LINE]).feed)
    return {}


def _item(root: re.Match[str], xml: str, line: int, channel: dict[str, Any], content: Content) -> Item:
    if len(xml) > LONGEST_LINE:
        raise LimitError(f"the item is longer than the limit of {LONGEST_LINE:,} characters")
    content.check_decoded(xml)
    entries = _parse(root, _MEDIA.sub(lambda found: "" if found[1] else found[0], xml)).entries
    if len(entries) != 1:
        raise InputError("the XML of the item is broken")
    entry = dict(entries[0])
    body = max(map(_plain, entry.get("content", [])), key=len, default="")
    summary = _plain(entry.get("summary_detail", {}))
    linked = any(link.get("rel") == "alternate" for link in entry.get("links", []))
    link = entry.get("link") if linked or "://" in entry.get("link", "") else None
    dated_by = next((name for name in _DATE_ELEMENTS if entry.get(name)), "")
    source = entry["source"] if isinstance(entry.get("source"), dict) else {}
    record = {
        "id": _identity(entry.get("id"), channel.get("link") or channel.get("title") or content.name),
        "published": entry.get(dated_by),
        "title": " ".join(_plain(entry.get("title_detail", {})).split("\n")),
        "publisher": _publisher(source.get("title") or entry.get("publisher") or channel.get("title")),
        "url": _absolute(link, content.address or channel.get("link")),
    }
    # feedparser also gives dc:date, which is the date of publication, as `updated`.
    is_update = dated_by == "updated" and "<dc:date" not in xml
    return _with_text(record, body, summary, line, is_update=is_update)


def _plain(detail: dict[str, str]) -> str:
    kind, value = detail.get("type", ""), detail.get("value", "")
    # Publishers put HTML into elements that they call plain text.
    if "html" in kind or re.search(r"</(?:p|div|a|b)>|<br ?/?>|&nbsp;", value):
        return without_markup(value)
    return paragraphs(value) if kind.startswith("text") else ""


def _with_text(
    record: dict[str, Any], body: str, summary: str, line: int, number: int | None = None, *, is_update: bool
) -> Item:
    is_summary = not body or bool(CUT_OFF.search(body[-20:]))
    return Item(
        line,
        {**record, "text": body or summary or record["title"]},
        number,
        origin="feed",
        extent="summary" if is_summary else "full",
        dated_by="update" if is_update else "publication",
    )


def _publisher(title: object) -> str | None:
    return (outlet_in(title) or title) if isinstance(title, str) else None


def _identity(guid: object, home: object) -> object:
    """A bare number is unique only within its feed."""
    if not str(guid).isdecimal():
        return guid
    return f"{re.sub('^https?://', '', without_secrets(str(home))).rstrip('/')}:{guid}"


def _absolute(link: object, base: object) -> object:
    if link and isinstance(link, str) and isinstance(base, str):
        with suppress(ValueError):
            return urljoin(base, link.strip())
    return link


def read_json_feed(feed: dict[str, Any], line: int, content: Content) -> Iterator[Item | Listed | Reject]:
    home = feed.get("home_page_url")
    for number, item in enumerate(feed["items"], 1):
        if not isinstance(item, dict):
            yield Item(line, item, number)
            continue
        written = {key: value for key, value in item.items() if isinstance(value, str)}
        record = {
            "id": _identity(item.get("id"), home or feed.get("title") or content.name),
            "published": item.get("date_published") or item.get("date_modified"),
            "title": written.get("title"),
            "publisher": _publisher(feed.get("title")),
            "url": _absolute(item.get("url") or item.get("external_url"), content.address or home),
        }
        try:
            bodies = paragraphs(written.get("content_text", "")), without_markup(written.get("content_html", ""))
            summary, is_update = without_markup(written.get("summary", "")), not item.get("date_published")
            yield _with_text(record, max(bodies, key=len), summary, line, number, is_update=is_update)
        except InputError as error:
            yield Reject(content.name, line, f"item {number}: {error}", item)
    if feed["items"] and isinstance(feed.get("next_url"), str) and feed["next_url"].strip():
        yield Listed(line, feed["next_url"].strip(), is_next_page=True)


def read_opml(content: Content, options: SourceOptions) -> Iterator[Listed]:
    """By pattern, since hand-kept lists often hold a bare `&`, which stops an XML parser."""
    text = content.text(LONGEST_LINE, "the feed list")
    line, counted = 1, 0
    for outline in _OUTLINE.finditer(text):
        if address := _FEED_ADDRESS.search(outline[1] or "") or _included_list(outline[1] or ""):
            content.check_decoded(address[2])
            line, counted = line + text.count("\n", counted, outline.start()), outline.start()
            yield Listed(line, re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), address[2]).strip())
    if not counted:
        raise InputError("the feed list has no outline with an xmlUrl")


def _included_list(attributes: str) -> re.Match[str] | None:
    """OPML 2.0 includes another list by `type="include"`, or by a `link` whose address ends in .opml."""
    kind, address = _OUTLINE_TYPE.search(attributes), _LIST_ADDRESS.search(attributes)
    return address if kind and address and (kind[1].lower() == "include" or address[2].endswith(".opml")) else None
