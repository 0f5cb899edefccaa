"""Which articles hold a question's words, by the term index."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from tkg.linking.term_weights import NEWS_IDF
from tkg.questions.reader import Reader
from tkg.times.interval import MAX_TIME
from tkg.zh.dictionary import plain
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
        self._postings: dict[str, dict[str, float]] = {}

    def keywords(self, text: str) -> list[Keyword]:
        def known(words: list[str]) -> set[str]:
            names = {name for name, kind in self.reader.rows("entities", words=words) if kind} if words else set()
            return names.union(*self.reader.rows("known_terms", words=words)) if words else names

        found = keywords(text, self.reader.dictionary, known)
        weakest = sorted(found, key=weight, reverse=True)[_MOST_KEYWORDS:]
        return [keyword for keyword in found if keyword not in weakest]

    def postings(self, term: str, name: str = "postings") -> dict[str, float]:
        """How well each article holds a term. As in BM25, being there at all counts more than weighing much."""
        if term not in self._postings:
            reader, query = self.reader, self.reader.query
            is_narrowed = query.as_of or query.publisher or query.story
            self._postings[term] = {
                document: 1 - 0.7 * math.exp(-12 * strength)
                for document, strength, published, publisher in reader.rows(
                    name, term=term, most=_MOST_POSTINGS * (20 if is_narrowed else 1)
                )
                if (published or MAX_TIME) <= reader.as_of and query.publisher in (None, publisher)
            }
        return self._postings[term]

    def story_of(self, document: str, words: Sequence[Keyword]) -> str | None:
        """An article's story. That of a round-up is the story of the brief that says most of the words."""
        briefs = sorted(map(tuple, self.reader.rows("stories_of", document=document)))
        stories: list[str] = [story for _, story in briefs]
        if len(set(stories)) < 2:
            return next(iter(stories), None)
        [(*_, text)] = self.reader.rows("documents", ids=[document])
        said = [
            sum(weight(word) * max((worth for *_, worth in word.hits(brief)), default=0) for word in words)
            for brief in (plain(text[start:end]) for start, end in pairwise([*(start for start, _ in briefs), None]))
        ]
        return stories[said.index(max(said))]

    def search(self, words: Sequence[Keyword], context: Sequence[Keyword] = ()) -> list[Hit]:
        """The articles that hold any of the words or their synonyms, the best first."""
        weighted = [(word, weight(word)) for word in words] + [
            (word, weight(word) * _CONTEXT_SHARE) for word in context
        ]
        total = sum(share for _, share in weighted)
        scores: dict[str, float] = defaultdict(float)
        synonyms = _MOST_SYNONYMS
        for word, share in sorted(weighted, key=lambda pair: (pair[0].role != "act", -pair[1])):
            others = [other for other, worth in word.variants.items() if worth >= SYNONYM and other != word.text]
            others = [other for other in others if _idf().get(other, 9 * (word.role == "name")) > _COMMON]
            others = others[: min(synonyms, 7) * (word in words)]
            synonyms -= len(others)
            for key, held in self._held(word, others).items():
                scores[key] += held * share / total
        hits = sorted(map(Hit._make, scores.items()), key=lambda hit: (-hit.score, hit.document))
        story = self.reader.query.story
        return [hit for hit in hits[:_MOST_POSTINGS] if self.story_of(hit.document, words) == story] if story else hits

    def _held(self, word: Keyword, synonyms: list[str]) -> dict[str, float]:
        """How well each article holds a word: whole, in its parts, or as a synonym."""
        held: dict[str, float] = defaultdict(float)
        parts = list(dict.fromkeys(terms(word.text, self.reader.dictionary)))
        for part in parts:
            for document, strength in self.postings(part).items():
                held[document] += strength / len(parts)
        others = [(self.postings(other), 0.8) for other in synonyms]
        if len(word.text) > 1 and parts != [word.text]:
            others.append((self.postings(word.text, "postings" if parts else "name_postings"), 1.0))
        for postings, worth in others:
            for document, strength in postings.items():
                held[document] = max(held[document], worth * strength)
        return held
