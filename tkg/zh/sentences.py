"""Sentence boundaries."""

import re
from bisect import bisect_right

from tkg.records import Span

LONGEST_SENTENCE = 500
"""A run of text with no full stop is cut at this length, so that work within a sentence stays bounded."""

_SENTENCE = re.compile(rf"\S[^。！？!?\r\n]{{0,{LONGEST_SENTENCE - 1}}}(?:[。！？!?]{{1,3}}[”’」』）)]{{0,3}})?")


class Sentences:
    """The sentences of a text, found by offset."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.spans: list[Span] = [match.span() for match in _SENTENCE.finditer(text)] or [(0, len(text))]
        self._starts = [start for start, _ in self.spans]

    def index(self, offset: int) -> int:
        """The number of the sentence that holds `offset`, from 0."""
        return max(bisect_right(self._starts, offset) - 1, 0)

    def span(self, offset: int) -> Span:
        return self.spans[self.index(offset)]

    def around(self, offset: int) -> str:
        start, end = self.span(offset)
        return self.text[start:end].rstrip()
