"""A text as arrays with one entry a word: spelling, part of speech, and place in clause and sentence."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from tkg.events.linear.hashing import ABSENT, Array, code
from tkg.events.linear.lexicon import lexicon
from tkg.records import Document, Time
from tkg.zh.event_words import CALAMITIES, CUES, PLACE_ENDINGS, SYNONYMS
from tkg.zh.script import fold
from tkg.zh.sentences import Sentences
from tkg.zh.words import Word, words

KINDS = (*CUES, "verb", "action", "noun", "name", "place", "number", "time", "modifier", "mark", "other")
"""What a word is to the models: a class of cue, else a rough part of speech."""
KIND = {name: number for number, name in enumerate(KINDS)}

_CUE = {word: KIND[name] for name, listed in CUES.items() for word in listed.split()}
_SENSE = {word: number for number, listed in enumerate(SYNONYMS, 1) for word in listed.split()}
_KIND_OF_TAG = {
    "v": "verb", "vn": "action", "n": "noun", "r": "noun", "j": "name", "nr": "name", "nrt": "name", "nt": "name",
    "nz": "name", "eng": "name", "ns": "place", "s": "place", "f": "place", "m": "number", "q": "number",
    "a": "modifier", "b": "modifier", "d": "modifier", "z": "modifier",
}  # fmt: skip
_MARGIN = 64
_CALAMITY_SHARES = (0.01, 0.04)
_PATH_BASE = 0x9E3779B97F4A7C15
_PATH_INVERSE = pow(_PATH_BASE, -1, 2**64)


def spelling_code(text: str) -> int:
    """All numbers share one code."""
    return code("0" if text[:1].isdigit() else text)


@lru_cache(maxsize=50_000)
def describe(text: str, tag: str) -> tuple[int, ...]:
    """A word's code, those of its tag and its first and last one and two characters; length, sense, kind, shape."""
    spelling = "0" if text[:1].isdigit() else text
    kind = _KIND_OF_TAG.get(tag) or _KIND_OF_TAG.get(tag[:1], "other") if text.isalnum() or tag == "m" else "mark"
    sense = _SENSE.get(text) or _SENSE.get(text[-2:]) or _SENSE.get(text[:2], 0)
    parts = spelling, tag, spelling[:1], spelling[-1:], spelling[:2], spelling[-2:]
    return *map(code, parts), min(len(text), 5), sense, _CUE.get(text, KIND[kind]), text[-1:] in PLACE_ENDINGS


@cache
def _among(kinds: tuple[str, ...]) -> Array:
    return np.isin(KINDS, kinds)


def _means(vectors: Array, groups: Array) -> Array:
    """The direction of each group's vectors; the groups count up from 0 with none left out."""
    sums = np.add.reduceat(vectors, np.searchsorted(groups, np.arange(groups[-1] + 1)))
    return sums / (np.linalg.norm(sums, axis=1, keepdims=True) + 1)


class WordTable:
    """The columns `word` to `placelike` end in a blank margin, so a look past either end of the text is safe."""

    def __init__(self, document: Document, times: Sequence[Time]) -> None:
        self.text = fold(document.text)
        self.words = words(document.text) or [Word(0, 0, "", "x")]
        self.size = len(self.words)
        self.start = np.array([word.start for word in self.words])
        self.end = np.array([word.end for word in self.words])
        columns = np.zeros((10, self.size + _MARGIN), np.int64)
        columns[:, : self.size] = np.array([describe(word.text, word.tag) for word in self.words]).T
        self.word, self.tag, self.first, self.last, self.prefix, self.suffix = columns[:6]
        self.length, self.sense, self.kind, self.placelike = columns[6:]
        self.kind[self.size :] = KIND["mark"]
        self.time_first = self.holding(np.array([time.start for time in times], int))
        self.time_last = self.holding(np.array([time.end - 1 for time in times], int))
        for first, last in zip(self.time_first, self.time_last, strict=True):
            self.kind[first : last + 1] = KIND["time"]
        self._divide(Sentences(document.text))
        self.quoted, self.titled, self.bracketed = (self._inside(*marks) for marks in (("“「", "”」"), "《》", "（）"))
        title = fold(document.title or "")[:200]
        self.in_headline = np.array([len(word.text) > 1 and word.text in title for word in self.words])
        self._counts = np.zeros((self.size + 1, len(KINDS)), np.int32)
        np.cumsum(self.kind[: self.size, None] == np.arange(len(KINDS)), axis=0, out=self._counts[1:])
        self._latest: dict[tuple[str, ...], Array] = {}
        self._hash_paths()
        self._look_up()

    def _look_up(self) -> None:
        """What the lexicon knows of each word, and so of its clause, its sentence and the whole text."""
        known = lexicon()
        rows = known.rows(self.word, self.suffix, self.prefix)
        self.coarse, self.middle, self.fine = known.classes[rows].T
        self.vector = known.vectors[rows]
        content = self.vector[: self.size] * (self.length[: self.size, None] > 1)
        self.clause_topic = _means(content, self.clause)
        """One row a clause, as `sentence_topic` has one a sentence."""
        self.sentence_topic = _means(content, self.sentence)
        self.topic = _means(content, np.zeros(self.size, int))[0]
        calamities = np.count_nonzero((self.sense > 0) & (self.sense <= len(CALAMITIES)))
        self.genre = int(np.digitize(calamities / self.size, _CALAMITY_SHARES))

    def _divide(self, sentences: Sentences) -> None:
        self.sentence = np.searchsorted([start for start, _ in sentences.spans], self.start, side="right") - 1
        opens = np.ones(self.size, bool)
        opens[1:] = (np.diff(self.sentence) > 0) | (self.kind[: self.size - 1] == KIND["pause"])
        self.clause = np.cumsum(opens) - 1
        self.sentence_start = np.searchsorted(self.sentence, self.sentence)
        self.sentence_stop = np.searchsorted(self.sentence, self.sentence, side="right")
        self.clause_start = np.searchsorted(self.clause, self.clause)
        self.clause_stop = np.searchsorted(self.clause, self.clause, side="right")
        breaks = [start for start, _ in sentences.spans if "\n" in self.text[max(start - 4, 0) : start]]
        self.paragraph = np.searchsorted(breaks, self.start, side="right")

    def _inside(self, opening: str, closing: str) -> Array:
        """Whether the last of these marks before each word opens; one left open ends with its paragraph."""
        marks = np.array([(word.text in opening) - (word.text in closing) for word in self.words])
        latest = np.maximum.accumulate(np.where(marks != 0, np.arange(self.size), 0))
        return (marks[latest] > 0) & (self.paragraph[latest] == self.paragraph)

    def _hash_paths(self) -> None:
        """Prefix sums from which `path` gets the hash of any stretch in one step."""
        kinds = self.kind[: self.size]
        changes = np.ones(self.size, bool)
        changes[1:] = kinds[1:] != kinds[:-1]
        self._run = np.cumsum(changes) - 1
        runs = kinds[changes].astype(np.uint64) + np.uint64(1)
        self._sums = np.zeros(len(runs) + 1, np.uint64)
        np.cumsum(runs * np.cumprod(np.full(len(runs), _PATH_BASE, np.uint64)), out=self._sums[1:])
        self._inverses = np.cumprod(np.full(len(runs), _PATH_INVERSE, np.uint64))

    def holding(self, offsets: Array) -> Array:
        """The word that holds each offset, or the nearest after it."""
        return np.minimum(np.searchsorted(self.end, offsets, side="right"), self.size - 1)

    def count(self, starts: Array, stops: Array) -> Array:
        """How many words of each of `KINDS` stand in each stretch."""
        return np.maximum(self._counts[stops] - self._counts[starts], 0)

    def path(self, one: Array, other: Array, longest: int = 5) -> Array:
        """A code for the kinds of word from one to the other, repeats left out; it stands in for a parse path."""
        first, last = self._run[np.minimum(one, other)], self._run[np.maximum(one, other)]
        hashed = (self._sums[last + 1] - self._sums[first]) * self._inverses[first]
        return np.where(last - first <= longest, (hashed >> np.uint64(32)).astype(np.int64), ABSENT)

    def latest(self, positions: Array, floor: Array, *kinds: str) -> Array:
        """The last word of these kinds before each position and not before `floor`; -1, in the margin, if none."""
        if kinds not in self._latest:
            places = np.where(self.is_one_of(*kinds)[: self.size], np.arange(self.size), -1)
            self._latest[kinds] = np.append(-1, np.maximum.accumulate(places))
        found = self._latest[kinds][positions]
        return np.where(found >= floor, found, -1)

    def is_one_of(self, *kinds: str) -> Array:
        return _among(kinds)[self.kind]

    def window(self, column: Array, starts: Array, stops: Array, width: int) -> Array:
        """The last `width` entries of a column in each stretch, as a bag."""
        places = stops[:, None] - np.arange(1, width + 1)
        return np.where(places >= starts[:, None], column[places], ABSENT)
