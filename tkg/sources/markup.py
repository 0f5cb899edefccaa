"""HTML to plain paragraphs, one to a line."""

import re
from typing import Any

from tkg.errors import LimitError
from tkg.sources.limits import DEEPEST_NESTING

BLOCK_TAG = re.compile(
    "p|br|hr|div|h[1-6]|li|[uod]l|d[dt]|tr|table|caption|pre|center|address|blockquote|figure|figcaption"
    "|section|article|main|header|footer|nav|aside"
)
_UNSEEN = re.compile("head|script|style|template|noscript|iframe|object|video|audio|svg|select|rt|rp")
_PARAGRAPH_TAG = re.compile(r"</?(?:p|br)\s*/?>|<(?:p|img|div|a)\s+\w+=", re.IGNORECASE)
_SPACES = re.compile(r"[ \t\xa0]+")
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\u200b\ufeff\ufffe\uffff]")
_WRAPPED_CHINESE = re.compile(r"(?<=[\u3000-\u9fff\uff00-\uffef]) ?\n[ \n]*+(?=[\u3000-\u9fff\uff00-\uffef])")


class _Paragraphs:
    """A target for lxml's parser."""

    def __init__(self, lines_are_paragraphs: bool) -> None:
        self._lines_are_paragraphs = lines_are_paragraphs
        self._open: list[str] = []
        self._unseen = 0
        self._pieces: list[str] = []
        self._paragraphs: list[str] = []

    def start(self, tag: str, attributes: Any) -> None:
        self._part(tag)
        self._open.append(tag)
        self._unseen += bool(_UNSEEN.fullmatch(tag))
        if len(self._open) > DEEPEST_NESTING:
            raise LimitError(f"the markup is nested deeper than the limit of {DEEPEST_NESTING} levels")

    def end(self, tag: str) -> None:
        self._part(tag)
        self._unseen -= bool(_UNSEEN.fullmatch(self._open.pop()))

    def data(self, text: str) -> None:
        if not self._unseen:
            self._pieces.append(text)

    def close(self) -> str:
        self._part("p")
        return paragraphs("\n".join(self._paragraphs))

    def _part(self, tag: str) -> None:
        if tag in ("td", "th"):
            self._pieces.append(" ")
        elif self._pieces and BLOCK_TAG.fullmatch(tag):
            text = _SPACES.sub(" ", "".join(self._pieces))
            if not self._lines_are_paragraphs and "pre" not in self._open:
                text = _WRAPPED_CHINESE.sub("", text).replace("\n", " ")
            self._paragraphs.append(text)
            self._pieces = []


def paragraphs(text: str) -> str:
    """Without indents and empty lines."""
    lines = (_SPACES.sub(" ", line).strip() for line in _INVISIBLE.sub("", text).splitlines())
    return "\n".join(line for line in lines if line)


def without_markup(html: str) -> str:
    text = _text_of(html)
    escaped_twice = "<" not in html and (_PARAGRAPH_TAG.search(text) or "&nbsp;" in text)
    return _text_of(text) if escaped_twice else text


def _text_of(html: str) -> str:
    if "<" not in html and "&" not in html:
        return paragraphs(html)
    from lxml import etree

    target = _Paragraphs(lines_are_paragraphs=not re.search(r"<(?:p|br)\b", html, re.IGNORECASE))
    parser = etree.HTMLParser(target=target, encoding="utf-8", huge_tree=True)
    return etree.fromstring(_INVISIBLE.sub("", html).encode(errors="replace"), parser) or ""
