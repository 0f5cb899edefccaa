"""One item of a source, turned into a `Document` or refused as a `Reject`."""

import hashlib
import json
import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from tkg.errors import InputError, LimitError
from tkg.records import Document, Span
from tkg.sources.addresses import site_of
from tkg.sources.columns import CLOCK_NAMES, DAY_NAMES, VAGUE_NAMES, find_columns, plain_name
from tkg.sources.dates import parse_published
from tkg.sources.decoding import with_bytes_escaped
from tkg.sources.limits import LONGEST_DOCUMENT, LONGEST_ID
from tkg.sources.options import SourceOptions
from tkg.zh.publishing import CLOCK_ALONE, NO_VALUE, REPLACEMENTS_AS_GBK

log = logging.getLogger(__name__)

_DEFAULTS = SourceOptions()
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_VISIBLE = re.compile(r"[^\s\0\u200b\ufeff]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_TWO_CHINESE = re.compile(r"[\u4e00-\u9fff]{2}")
_MONGO_WRAPPERS = ("$oid", "$date", "$numberLong")
_NO_VALUE = {"", "null", "none", "nan", "nat", "n/a", "#n/a", "-", "--", "\\n", NO_VALUE}
_ROUNDED_NUMBER = re.compile(r"\d(?:[.,]\d+)?E\+\d\d")
_LONGEST_PUBLISHER = 100

Origin = Literal["feed", "page", "record", "caller"]
"""A `record` is a table's row, a JSON object or a text file. A `caller` gave the item to the library, with its id."""
Extent = Literal["full", "summary", "stand-in"]
"""A feed's `summary` may be all the text there is. A `stand-in` is one whose article --full-text could not fetch."""
DatedBy = Literal["publication", "update", "option"]


@dataclass(frozen=True, slots=True)
class Item:
    """A record as a format's reader found it."""

    line: int | None
    record: Any
    number: int | None = None
    """Its place among the items that share the line."""
    source: str | None = None
    """The sheet, in a workbook of several."""
    origin: Origin = "record"
    extent: Extent = "full"
    dated_by: DatedBy = "publication"


@dataclass(frozen=True, slots=True)
class Arrival:
    """A document as a source gave it, with what decides how far its id, text and date are believed."""

    document: Document
    source: str
    line: int | None = None
    origin: Origin = "record"
    extent: Extent = "full"
    dated_by: DatedBy = "publication"
    warnings: tuple[str, ...] = ()
    """Fields that were unusable."""
    is_live: bool = False
    """Whether its source, a pipe or a caller's iterator, may never end."""

    @property
    def place(self) -> str:
        return printable(self.source if self.line is None else f"{self.source}:{self.line}")


@dataclass(frozen=True, slots=True)
class Reject:
    """An item, or a whole source, that could not be read."""

    source: str
    line: int | None
    reason: str
    item: Mapping[str, Any] | str | None = None
    """The record, or the line as it stood if it was none."""

    def __str__(self) -> str:
        place = self.source if self.line is None else f"{self.source}:{self.line}"
        return printable(f"{place}: {self.reason}")

    def to_line(self) -> str | None:
        """The item as a line of JSON Lines, to be mended and read again; None if there is no item."""
        if self.item is None:
            return None
        if isinstance(self.item, str):
            return re.sub(r"[\r\n]+", " ", with_bytes_escaped(self.item.strip()))
        line = json.dumps({**self.item, "rejected": str(self)}, ensure_ascii=False, default=str)
        return line.encode(errors="backslashreplace").decode()


def printable(message: str) -> str:
    """Safe for a terminal, whatever the source put into it."""
    return _CONTROL.sub(lambda char: ascii(char[0])[1:-1], message)


def to_document(record: object, options: SourceOptions | None = None) -> Document:
    """The document that a JSON object or a table's row describes. Offsets into the record's text hold for it.

    A date or an id that is unusable is an error here; `to_arrival` does without it.
    """
    arrival = to_arrival(Item(None, record), "", options or _DEFAULTS)
    for warning in arrival.warnings:
        raise InputError(warning)
    return arrival.document


def to_arrival(item: Item, source: str, options: SourceOptions) -> Arrival:
    record = item.record
    if not isinstance(record, Mapping):
        raise InputError('the item is not an object such as {"text": "…"}')
    columns = find_columns(tuple(record), options.columns)
    text = _text(record, columns["text"])
    warnings = []
    published = None
    if (written := _published(record, columns["published"])) is not None:
        try:
            published = parse_published(written, options.zone)
        except InputError as error:
            warnings.append(str(error))
    url = _label("url", _first(record, columns["url"]))
    identity = _label("id", _first(record, columns["id"]))
    if identity and _ROUNDED_NUMBER.fullmatch(identity):
        warnings.append(f"a spreadsheet has rounded the id to {identity}; format its column as text")
    if identity is None:
        identity = url if url and "/" in url and len(url) <= LONGEST_ID else content_id(text, published)
    if len(identity) > LONGEST_ID:
        raise LimitError(f"the id is longer than the limit of {LONGEST_ID:,} characters")
    if _UNSTORABLE.search(text):
        log.warning("%s: NUL or half a surrogate pair in the text was replaced with U+FFFD", printable(identity))
    document = Document(
        id=identity,
        text=_storable(text),
        published=published or options.published,
        title=_label("title", _first(record, columns["title"])),
        url=url,
        triggers=_triggers(record.get("events"), text) if options.given_events else None,
        publisher=_publisher(record, columns["publisher"]) or site_of(url),
    )
    dated_by = item.dated_by if published else "option"
    return Arrival(document, source, item.line, item.origin, item.extent, dated_by, tuple(warnings))


def _first(record: Mapping[str, Any], names: list[str]) -> Any:
    value = next((record[name] for name in names if _is_given(record[name])), None)
    while isinstance(value, dict) and len(value) == 1 and (key := next(iter(value))) in _MONGO_WRAPPERS:
        value = value[key]
    return value


def _is_given(value: object) -> bool:
    if isinstance(value, str):
        return value.strip().lower() not in _NO_VALUE
    return value is not None and value == value  # pandas writes NaN for an empty cell


def _text(record: Mapping[str, Any], names: list[str]) -> str:
    if not names:
        keys = ", ".join(map(str, record))[:200] or "none"
        raise InputError(f'the item has no "text" (its fields: {keys}); name another field with --text-column')
    text = next((record[name] for name in names if record[name] not in (None, "")), "")
    if not isinstance(text, str):
        raise InputError("the text is not a string")
    if len(text) > LONGEST_DOCUMENT:
        raise LimitError(f"the text has {len(text):,} characters; the limit is {LONGEST_DOCUMENT:,}")
    if not _VISIBLE.search(text):
        raise InputError("the text is empty")
    check_legible(text)
    return text


def check_legible(text: str) -> None:
    """锟斤拷 is what two replacement characters become in GBK, and 鏄ㄥぉ what 昨天 in UTF-8 does."""
    meant = text[:1_000].encode("gb18030", "ignore").decode(errors="replace")
    if "\ufffd" not in meant[:-1] and _TWO_CHINESE.search(meant):
        raise InputError("the text is garbled, as UTF-8 is when read as GBK; try --encoding utf-8, or get it again")
    if text.count("\ufffd") + 3 * text.count(REPLACEMENTS_AS_GBK) > max(6, len(text) // 4):
        raise InputError("the text was garbled before it was saved: get it again in its right encoding")


def _published(record: Mapping[str, Any], names: list[str]) -> Any:
    """The day and the time of day may stand in a column each."""
    if len(names) > 1:
        day = _first(record, [name for name in names if plain_name(name) in DAY_NAMES])
        clock = _first(record, [name for name in names if plain_name(name) in CLOCK_NAMES])
        if day and CLOCK_ALONE.fullmatch(str(clock).strip()) and ":" not in str(day):
            return f"{day} {clock}"
        names = [name for name in names if plain_name(name) not in VAGUE_NAMES] or names
    return _first(record, names)


def _label(field: str, value: object) -> str | None:
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise InputError(f"the {field} is not a string")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if len(str(value)) > LONGEST_DOCUMENT:
        raise LimitError(f"the {field} is longer than the limit of {LONGEST_DOCUMENT:,} characters")
    return _CONTROL.sub(" ", _COLOUR_CODE.sub("", str(value))).strip() or None


def _publisher(record: Mapping[str, Any], names: list[str]) -> str | None:
    """Fields such as `source` and `media` also hold addresses, numbers and lists, which name no publisher."""
    for name in names:
        value = record[name].get("name") if isinstance(record[name], dict) else record[name]
        if isinstance(value, str) and _is_given(value) and len(named := site_of(value) or value) <= _LONGEST_PUBLISHER:
            return _label("publisher", named)
    return None


def _storable(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text)


def content_id(text: str, published: str | None) -> str:
    """Spacing differs from format to format. The date counts: the same words on another day are other news."""
    content = f"{published or ''}\n{''.join(_storable(text).split())}"
    return hashlib.sha256(content.encode()).hexdigest()[:16]


def _triggers(events: object, text: str) -> tuple[Span, ...]:
    if not isinstance(events, list | tuple):
        raise InputError('--given-events needs "events", a list of objects with "start" and "end"')
    spans = set()
    for number, event in enumerate(events, 1):
        start, end = (event.get("start"), event.get("end")) if isinstance(event, Mapping) else (None, None)
        if type(start) is not int or type(end) is not int:
            raise InputError(f'event {number} needs whole numbers as "start" and "end"')
        if not 0 <= start < end <= len(text):
            raise InputError(f"event {number} spans {start} to {end}, which is no span of {len(text)} characters")
        if event.get("text") not in (None, text[start:end]):
            raise InputError(
                f"event {number} is {str(event['text'])[:40]!r}, but {start} to {end} holds {text[start:end][:40]!r}; "
                "offsets count code points from 0"
            )
        spans.add((start, end))
    return tuple(sorted(spans))
