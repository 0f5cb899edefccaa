"""A document as the network sees it: the positions of its sentences and clauses, and how its times compare."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tkg.events.extraction import LONGEST_HEADLINE
from tkg.records import Document, Span, Time
from tkg.zh.script import fold
from tkg.zh.sentences import PAUSES, Sentences
from tkg.zh.words import Word, words

TIME_KINDS = 20
TIME_LENGTHS = 6
TIME_ORDERS = 9
PROXIMITIES = 10

_HOUR, _DAY = 3600, 86400
_UNPLACED = {"DURATION": 1, "SET": 2, "PAST_REF": 3, "PRESENT_REF": 4, "FUTURE_REF": 5}
_NO_VALUE, _NO_PUBLICATION_TIME, _SPANS_PUBLICATION, _DAYS_FROM_PUBLICATION = 6, 7, 8, 9


@dataclass(frozen=True, slots=True)
class DocumentFeatures:
    """All offsets here count in `text`, which is the folded headline, a line break, and the folded body."""

    text: str
    body: int
    """The offset at which the document's own text begins."""
    words: Sequence[Word]
    times: Sequence[Time]

    paragraph: np.ndarray
    """For each character, the number of its paragraph."""
    sentence: np.ndarray
    """The headline is sentence -1."""
    clause: np.ndarray
    bigrams: np.ndarray
    """A number for the character and the next one together, or 0 unless both are letters or digits."""

    time_starts: np.ndarray
    time_ends: np.ndarray
    time_kinds: np.ndarray
    """Vague, a length, or how far from the day of publication."""
    time_lengths: np.ndarray
    """0 for a time that has no firm bounds."""
    time_bounds: np.ndarray
    """The first and the last second of each time."""

    @classmethod
    def of(cls, document: Document, times: Sequence[Time]) -> "DocumentFeatures":
        headline = f"{document.title[:LONGEST_HEADLINE]}\n" if document.title else ""
        text, body = fold(headline + document.text), len(headline)

        def numbered(starts: list[int]) -> np.ndarray:
            return np.searchsorted(np.array(starts, dtype=np.int64), np.arange(len(text)), "right").astype(np.int32)

        sentence = numbered([body, *(body + start for start, _ in Sentences(text[body:]).spans[1:])]) - 1
        firm = np.array([_has_firm_bounds(time) for time in times], dtype=bool)
        first, last = _seconds([time.earliest for time in times]), _seconds([time.latest for time in times])
        vague = [_UNPLACED.get(time.type) or _UNPLACED.get(time.value or "", _NO_VALUE) for time in times]
        return cls(
            text=text,
            body=body,
            words=words(text),
            times=times,
            paragraph=numbered([match.end() for match in re.finditer(r"[\r\n]\s*", text)]),
            sentence=sentence,
            clause=sentence + numbered([match.end() for match in re.finditer(f"[{PAUSES}]", text)]),
            bigrams=_bigrams(text),
            time_starts=np.array([body + time.start for time in times], dtype=np.int64),
            time_ends=np.array([body + time.end for time in times], dtype=np.int64),
            time_kinds=np.where(firm, _days_from(document.published, first, last), vague).astype(np.int64),
            time_lengths=np.where(firm, 1 + np.digitize(last - first, [_HOUR, _DAY - 1, _DAY, 31 * _DAY]), 0),
            time_bounds=np.stack([first, last], axis=1),
        )

    def passages(self, longest: int) -> list[Span]:
        """The text in parts of about equal length, cut between sentences where that is possible."""
        cuts, length = [0], len(self.text)
        starts = np.flatnonzero(np.diff(self.sentence)) + 1
        while length - cuts[-1] > longest:
            start, left = cuts[-1], length - cuts[-1]
            aim = start + left // -(-left // longest)
            options = starts[np.searchsorted(starts, start + longest // 5) : np.searchsorted(starts, start + longest)]
            cuts.append(int(options[np.abs(options - aim).argmin()]) if len(options) else aim)
        return list(zip(cuts, [*cuts[1:], length], strict=True))

    def proximity(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Whether two offsets share a clause, a sentence, a sentence boundary or a paragraph, and which comes first."""
        sentences = np.abs(self.sentence[a] - self.sentence[b])
        far = 3 + (self.paragraph[a] != self.paragraph[b])
        return 2 * np.where(sentences > 1, far, sentences + (self.clause[a] != self.clause[b])) + (a > b)

    def time_orders(self, chosen: np.ndarray) -> np.ndarray:
        """For each two of the chosen times: not comparable, earlier or later (by day, or within one), or nested."""
        first, last = self.time_bounds[chosen, 0], self.time_bounds[chosen, 1]
        dated = self.time_lengths[chosen] > 0
        earlier, earlier_day = last[:, None] < first, last[:, None] // _DAY < first // _DAY
        holds = (first[:, None] <= first) & (last[:, None] >= last)
        cases = [~(dated[:, None] & dated), earlier_day, earlier_day.T, earlier, earlier.T, holds & holds.T, holds]
        return np.select([*cases, holds.T], list(range(TIME_ORDERS - 1)), TIME_ORDERS - 1)


def _bigrams(text: str) -> np.ndarray:
    codes = np.frombuffer(re.sub(r"\W", "\0", f"{text} ").encode("utf-32-le"), np.uint32).astype(np.int64)
    return np.where((codes[:-1] > 0) & (codes[1:] > 0), codes[:-1] << 21 | codes[1:], 0)


def _days_from(published: str | None, first: np.ndarray, last: np.ndarray) -> np.ndarray | int:
    if not published:
        return _NO_PUBLICATION_TIME
    today = _seconds([published])[0] // _DAY
    first, last = first // _DAY - today, last // _DAY - today
    days = np.digitize(np.where(last < 0, last, first), [-365, -60, -7, -2, -1, 0, 1, 2, 8, 61])
    return np.where((first <= 0) & (last >= 0) & (first < last), _SPANS_PUBLICATION, _DAYS_FROM_PUBLICATION + days)


def _has_firm_bounds(time: Time) -> bool:
    """Vague times and lengths may have bounds too, but those are estimates."""
    return bool(time.earliest and time.latest) and time.type not in _UNPLACED and time.value not in _UNPLACED


def _seconds(instants: list[str | None]) -> np.ndarray:
    return np.array([instant or "1970-01-01" for instant in instants], dtype="datetime64[s]").astype(np.int64)
