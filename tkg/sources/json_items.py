"""JSON Lines and JSON, both as streams."""

import json
import re
from collections.abc import Iterator
from typing import Any

from tkg.errors import InputError, LimitError
from tkg.sources.columns import find_columns
from tkg.sources.content import Content
from tkg.sources.feeds import Listed, read_json_feed
from tkg.sources.items import Item, Reject
from tkg.sources.limits import DEEPEST_NESTING, LARGEST_WHOLE, LONGEST_LINE
from tkg.sources.options import SourceOptions

_CHUNK = 1 << 16
_TOO_DEEP = f"the JSON is nested deeper than the limit of {DEEPEST_NESTING} levels"
_BETWEEN_VALUES = re.compile(r"[\s,\ufeff]*")
_BRACE = re.compile(r"(?:\n(?P<indent>[ \t]*+))?\{|\}")
_AFTER_OBJECT = re.compile(r"\s*+,?\s*+[{\]]")
# Not strict: scrapers leave tabs and line breaks unescaped in strings, and they can mean nothing else.
_DECODER = json.JSONDecoder(strict=False)


def parse_json(text: str | bytes) -> Any:
    try:
        value = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise InputError(_not_json(error, f"at column {error.colno}")) from None
    except ValueError as error:
        raise InputError(f"not valid JSON: {error}") from None
    except RecursionError:
        raise LimitError(_TOO_DEEP) from None
    _check_depth(value)
    return value


def read_json_lines(content: Content, options: SourceOptions) -> Iterator[Item | Listed | Reject]:
    for number, line in enumerate(content.lines(), 1):
        if line is None:
            yield Reject(content.name, number, f"the line is longer than the limit of {LONGEST_LINE:,} characters")
        # Files that were joined keep a byte order mark each; 1A is the end-of-file mark of Windows' `copy`.
        elif line := line.strip().strip("\ufeff\x1a").rstrip(","):
            try:
                content.check_decoded(line)
                value = parse_json(line)
            except InputError as error:
                yield Reject(content.name, number, str(error), line)
            else:
                yield from _items(value, number, content, options)


def read_json(content: Content, options: SourceOptions) -> Iterator[Item | Listed | Reject]:
    """An array is read an element at a time; other values may follow one another."""
    values = _Values(content)
    in_array = False
    while char := values.next_char():
        line = values.line
        if char == ("]" if in_array else "["):
            in_array = not in_array
            values.skip(1)
            continue
        try:
            value, written = values.take()
        except InputError as error:
            broken = values.take_broken()
            if broken is None:
                yield Reject(content.name, line, f"{error}; the rest of the file was not read")
                return
            yield Reject(content.name, line, str(error), broken)
            continue
        try:
            content.check_decoded(written)
            _check_depth(value)
        except InputError as error:
            yield Reject(content.name, line, str(error), written)
        else:
            yield from _items(value, line, content, options)
    if in_array:
        yield Reject(content.name, values.line, "the JSON array is not closed: the file is cut short")


class _Values:
    """A window on a stream of JSON values."""

    def __init__(self, content: Content) -> None:
        self._stream = content.stream()
        self._text, self._at = "", 0
        self.line = 1
        self._indent: int | None = 0
        """How many characters of its line precede the current one; None if they are not all blank."""

    def next_char(self) -> str:
        while True:
            gap = _BETWEEN_VALUES.match(self._text, self._at)
            self.skip(len(gap[0]) if gap else 0)
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def skip(self, length: int) -> None:
        passed = self._text[self._at : self._at + length]
        self.line += passed.count("\n")
        _, line_end, last = passed.rpartition("\n")
        before = 0 if line_end else self._indent
        self._indent = None if before is None or last.strip() else before + len(last)
        self._at += length

    def take(self) -> tuple[Any, str]:
        """The next value, and how it was written."""
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                may_go_on = error.msg.startswith("Unterminated") or len(self._text) - error.pos < 16
                if may_go_on and self._read_more():
                    continue
                lines_in = self._text.count("\n", self._at, error.pos)
                raise InputError(_not_json(error, f"on line {self.line + lines_in}" if lines_in else "")) from None
            except ValueError as error:
                raise InputError(f"not valid JSON: {error}") from None
            except RecursionError:
                raise LimitError(_TOO_DEEP) from None
            written = self._text[self._at : end]
            self.skip(len(written))
            return value, written

    def take_broken(self) -> str | None:
        """The object or stray line that `take` failed on, as it was written; None if its end cannot be told."""
        is_object = self._text[self._at] == "{"
        if not is_object and (self._indent is None or self._text[self._at] == "["):
            return None
        while (end := self._end_of_object() if is_object else self._end_of_line()) is None:
            if len(self._text) - self._at > LONGEST_LINE or not self._read_more():
                return None
        written = self._text[self._at : end]
        self.skip(len(written))
        return written.rstrip(", \t\n")

    def _end_of_line(self) -> int | None:
        end = self._text.find("\n", self._at)
        return None if end < 0 else end

    def _end_of_object(self) -> int | None:
        """Its quotes cannot be trusted: it ends where its braces pair up, or where another begins right under it."""
        depth = 0
        for brace in _BRACE.finditer(self._text, self._at, self._at + LONGEST_LINE):
            if brace["indent"] is not None and len(brace["indent"]) == self._indent:
                return brace.start()
            depth += -1 if brace[0] == "}" else 1
            if depth <= 0 and _AFTER_OBJECT.match(self._text, brace.end()):
                return brace.end()
        return None

    def _read_more(self) -> bool:
        held = len(self._text) - self._at
        if held > LARGEST_WHOLE:
            raise LimitError(f"a JSON value is longer than the limit of {LARGEST_WHOLE:,} characters")
        # Doubling keeps the repeated parsing of one large value linear.
        more = self._stream.read(min(max(_CHUNK, held), LARGEST_WHOLE + 1 - held))
        if more:
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)


def _not_json(error: json.JSONDecodeError, place: str) -> str:
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    if cause == "Expecting value" and (found := error.doc[error.pos : error.pos + 12].partition("\n")[0]):
        cause += f" but found {found!r}"
    return f"not valid JSON: {cause[0].lower()}{cause[1:]} {place}".rstrip()


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(DEEPEST_NESTING + 1):
        containers = [each for each in level if isinstance(each, dict | list)]
        if not containers:
            return
        level = [child for each in containers for child in (each.values() if isinstance(each, dict) else each)]
    raise LimitError(_TOO_DEEP)


def _items(value: Any, line: int, content: Content, options: SourceOptions) -> Iterator[Item | Listed | Reject]:
    if isinstance(value, dict) and isinstance(value.get("items"), list) and _is_json_feed(value):
        yield from read_json_feed(value, line, content)
    elif records := _records_within(value, options):
        yield from (Item(line, record, number=number) for number, record in enumerate(records, 1))
    else:
        yield Item(line, value)


def _is_json_feed(value: dict[str, Any]) -> bool:
    return "jsonfeed.org" in str(value.get("version")) or any(
        isinstance(item, dict) and ("content_html" in item or "content_text" in item) for item in value["items"]
    )


def _is_record(value: Any, options: SourceOptions) -> bool:
    if not isinstance(value, dict):
        return False
    return any(isinstance(value[name], str) for name in find_columns(tuple(value), options.columns)["text"])


def _records_within(value: Any, options: SourceOptions) -> list[Any]:
    """The list in an envelope such as `{"code": 0, "data": {"list": […]}}`."""
    if isinstance(value, list):
        return value if any(_is_record(each, options) for each in value) else []
    if not isinstance(value, dict):
        return []
    columns = find_columns(tuple(value), options.columns)
    if columns["id"] or any(not isinstance(value[name], list | dict) for name in columns["text"]):
        return []
    # An analysed document's events and times have a "text" too.
    inner = (each for key, each in value.items() if key not in ("events", "times"))
    return [record for each in inner for record in _records_within(each, options)]
