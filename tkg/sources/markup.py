"""HTML to plain paragraphs, one to a line, each with the element that holds it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from tkg.errors import LimitError
from tkg.sources.limits import DEEPEST_NESTING

_BLOCK_TAG = re.compile(
    "p|br|hr|div|h[1-6]|li|[uod]l|d[dt]|tr|table|caption|pre|center|address|blockquote|figure|figcaption"
    "|section|article|main|header|footer|nav|aside|form|body"
)
_UNSEEN = re.compile(
    "head|title|script|style|template|noscript|iframe|object|video|audio|svg|select|button|textarea|r[tp]"
)
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_PARAGRAPH_TAG = re.compile(r"</?(?:p|br)\s*/?>|<(?:p|img|div|a)\s+\w+=", re.IGNORECASE)
_SPACES = re.compile(r"[ \t\xa0]+")
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\u200b\ufeff\ufffe\uffff]")
_WRAPPED_CHINESE = re.compile(r"(?<=[\u3000-\u9fff\uff00-\uffef]) ?\n[ \n]*+(?=[\u3000-\u9fff\uff00-\uffef])")
_LONGEST_CELL = 80
"""A table's cell with more text than this is part of a page's layout, and gets lines of its own."""


@dataclass(eq=False, slots=True)
class Box:
    """A block element, which holds the lines from `start` up to `end`."""

    tag: str
    names: str
    """Its class and its id."""
    hidden: bool
    parent: "Box | None"
    start: int
    end: int = 0

    def ancestry(self) -> Iterator["Box"]:
        box: Box | None = self
        while box:
            yield box
            box = box.parent


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    linked: float
    """The share of its characters that are within links."""
    box: Box


class _LineCollector:
    """A target for lxml's parser."""

    def __init__(self, keeps_line_breaks: bool) -> None:
        self._keeps_line_breaks = keeps_line_breaks
        self._box = Box("", "", False, None, 0)
        self._open: list[tuple[str, bool, bool]] = []
        self._unseen = self._links = self._linked = self._cell = 0
        self._pieces: list[str] = []
        self._lines: list[Line] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        hidden = "hidden" in attributes or bool(_HIDDEN.search(attributes.get("style", "")))
        if _BLOCK_TAG.fullmatch(tag):
            self._end_line()
            names = f"{attributes.get('class', '')} {attributes.get('id', '')}".strip()
            self._box = Box(tag, names, hidden, self._box, len(self._lines))
        elif tag in ("td", "th"):
            self._cell = len(self._pieces)
        unseen = bool(_UNSEEN.fullmatch(tag)) or (hidden and tag in ("span", "a", "i", "em", "font"))
        is_link = tag == "a" and "href" in attributes
        self._open.append((tag, unseen, is_link))
        self._unseen += unseen
        self._links += is_link
        if len(self._open) > DEEPEST_NESTING:
            raise LimitError(f"the markup is nested deeper than the limit of {DEEPEST_NESTING} levels")

    def end(self, _: str) -> None:
        tag, unseen, is_link = self._open.pop()
        self._unseen -= unseen
        self._links -= is_link
        if _BLOCK_TAG.fullmatch(tag):
            self._end_line()
            self._box.end = len(self._lines)
            self._box = self._box.parent or self._box
        elif tag in ("td", "th"):
            self._end_cell()

    def data(self, text: str) -> None:
        if not self._unseen:
            self._pieces.append(text)
            self._linked += len("".join(text.split())) if self._links else 0

    def close(self) -> list[Line]:
        self._end_line()
        for box in self._box.ancestry():
            box.end = len(self._lines)
        return self._lines

    def _end_cell(self) -> None:
        cell = self._pieces[self._cell :]
        if len("".join(cell).strip()) > _LONGEST_CELL:
            del self._pieces[self._cell :]
            self._end_line()
            self._pieces = cell
            self._end_line()
        else:
            self._pieces.append(" ")

    def _end_line(self) -> None:
        text = _SPACES.sub(" ", "".join(self._pieces))
        if visible := len("".join(text.split())):
            if "\n" in text and not self._keeps_line_breaks and all(tag != "pre" for tag, *_ in self._open):
                text = _WRAPPED_CHINESE.sub("", text).replace("\n", " ")
            linked = min(self._linked / visible, 1)
            self._lines += (Line(line, linked, self._box) for line in paragraphs(text).splitlines())
        self._pieces, self._linked, self._cell = [], 0, 0


def paragraphs(text: str) -> str:
    """The text without indents and empty lines."""
    lines = (_SPACES.sub(" ", line).strip() for line in _INVISIBLE.sub("", text).splitlines())
    return "\n".join(line for line in lines if line)


def without_markup(html: str) -> str:
    text = _text_of(html)
    escaped_twice = "<" not in html and (_PARAGRAPH_TAG.search(text) or "&nbsp;" in text)
    return _text_of(text) if escaped_twice else text


def lines_of(html: str) -> list[Line]:
    from lxml import etree

    target = _LineCollector(keeps_line_breaks=not re.search(r"<(?:p|br|body)\b", html, re.IGNORECASE))
    parser = etree.HTMLParser(target=target, encoding="utf-8", huge_tree=True)
    return etree.fromstring(_INVISIBLE.sub("", html).encode(errors="replace") or b" ", parser) or []


def _text_of(html: str) -> str:
    if "<" not in html and "&" not in html:
        return paragraphs(html)
    return "\n".join(line.text for line in lines_of(html))
