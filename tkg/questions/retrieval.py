"""Which articles hold a question's words, by the term index."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from statistics import median
from typing import NamedTuple

from tkg.linking.term_weights import NEWS_IDF
from tkg.questions.reader import Reader
from tkg.zh.keywords import SYNONYM, Keyword, keywords
from tkg.zh.terms import terms

_MOST_POSTINGS = 500
"""A common term is read only where it weighs most, so that a question's cost does not grow with the graph."""
_MOST_KEYWORDS, _MOST_SYNONYMS = 12, 14
_COMMON = 3.5
_UNLISTED_IDF = {"name": 8.0, "act": 5.5, "number": 5.0, "other": 5.5}
_CONTEXT_SHARE = 0.6


class Hit(NamedTuple):
    document: str
    story: str
    score: float
    """From 0 to 1: the share of the words' weight that the article holds, and how prominently."""


@cache
def _idf() -> dict[str, float]:
    # The table counted on news alone: jieba's, which linking adds to it, takes ten times as long to load.
    fields = NEWS_IDF.read_text(encoding="utf-8").split()
    return dict(zip(fields[::2], map(float, fields[1::2]), strict=True))


def weight(keyword: Keyword) -> float:
    """How much a word says. An everyday word says as much as the news words that it stands for."""
    idf = _idf()
    meant = [idf[word] for word, share in keyword.variants.items() if share == SYNONYM and word in idf]
    if len(keyword.text) == 1:
        return min(median(meant), 4.0) if meant else 2.0
    return idf.get(keyword.text) or (median(meant) if meant else _UNLISTED_IDF[keyword.role])


class Index:
    """The term index, within the query's date, publisher and story. It reads each term once."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self._postings: dict[str, Sequence[Sequence]] = {}

    def keywords(self, text: str) -> list[Keyword]:
        def known(words: list[str]) -> set[str]:
            names = {name for name, kind in self.reader.rows("entities", words=words) if kind} if words else set()
            return names.union(*self.reader.rows("known_terms", words=words)) if words else names

        found = keywords(text, self.reader.dictionary, known)
        weakest = sorted(found, key=weight, reverse=True)[_MOST_KEYWORDS:]
        return [keyword for keyword in found if keyword not in weakest]

    @cached_property
    def _conditions(self) -> dict[str, str | int]:
        query = self.reader.query
        return {"as_of": self.reader.as_of, "publisher": query.publisher or "", "story": query.story or ""}

    def postings(self, term: str, name: str = "postings") -> Sequence[Sequence]:
        if term not in self._postings:
            self._postings[term] = self.reader.rows(name, term=term, most=_MOST_POSTINGS, **self._conditions)
        return self._postings[term]

    def search(self, words: Sequence[Keyword], context: Sequence[Keyword] = ()) -> list[Hit]:
        """The articles that hold any of the words or their synonyms, the best first."""
        weighted = [(word, weight(word)) for word in words] + [
            (word, weight(word) * _CONTEXT_SHARE) for word in context
        ]
        total = sum(share for _, share in weighted)
        scores: dict[tuple[str, str], float] = defaultdict(float)
        synonyms = _MOST_SYNONYMS
        for word, share in sorted(weighted, key=lambda pair: (pair[0].role != "act", -pair[1])):
            others = [other for other, worth in word.variants.items() if worth >= SYNONYM and other != word.text]
            others = [other for other in others if _idf().get(other, 0) > _COMMON and word in words][: min(synonyms, 7)]
            synonyms -= len(others)
            for key, held in self._held(word, others).items():
                scores[key] += held * share / total
        return sorted((Hit(*key, score) for key, score in scores.items()), key=lambda hit: (-hit.score, hit.document))

    def _held(self, word: Keyword, synonyms: list[str]) -> dict[tuple[str, str], float]:
        """How well each article holds a word: whole, in its parts, or as a synonym."""
        held: dict[tuple[str, str], float] = defaultdict(float)
        parts = [term for term in dict.fromkeys(terms(word.text, self.reader.dictionary)) if term != word.text]
        for part in parts:
            for document, strength, story in self.postings(part):
                held[document, story] += _saturated(strength) / len(parts)
        whole = [(word.text, 1.0)] if len(word.text) > 1 else []
        for term, worth in (*whole, *((other, 0.8) for other in synonyms)):
            is_name = term == word.text and word.role == "name" and term not in terms(term, self.reader.dictionary)
            for document, strength, story in self.postings(term, "name_postings" if is_name else "postings"):
                held[document, story] = max(held[document, story], worth * _saturated(strength))
        return held


def _saturated(strength: float) -> float:
    """As in BM25, a term counts much for being there at all, and less and less for weighing more."""
    return 1 - 0.7 * math.exp(-12 * strength)
