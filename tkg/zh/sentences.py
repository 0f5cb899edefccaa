"""Sentence and clause boundaries."""

import re
from bisect import bisect_right

from tkg.records import Span

LONGEST_SENTENCE = 500
"""A run of text with no full stop is cut at this length, so that work within a sentence stays bounded."""

FULL_STOPS = "。！？!?"
PAUSES = "，,；;：:"
"""The marks that end a clause within a sentence."""
CLAUSE_ENDS = f"{FULL_STOPS}{PAUSES}\r\n"
"""All that ends a clause. Like the two above, it can stand in a regular expression's character class."""
CLAUSE_END = re.compile(f"[{CLAUSE_ENDS}]")

_SENTENCE = re.compile(
    rf"\S[^{FULL_STOPS}\r\n]{{0,{LONGEST_SENTENCE - 1}}}(?:[{FULL_STOPS}]{{1,3}}[”’」』）)]{{0,3}})?"
)


def clause_span(text: str, start: int, end: int) -> Span:
    """The clause that holds the span from `start` to `end`, without its punctuation."""
    floor, ceiling = max(start - LONGEST_SENTENCE, 0), min(end + LONGEST_SENTENCE, len(text))
    closing = CLAUSE_END.search(text, end, ceiling)
    opening = max(floor, *(text.rfind(mark, floor, start) + 1 for mark in CLAUSE_ENDS))
    return opening, closing.start() if closing else ceiling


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
