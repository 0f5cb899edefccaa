"""The inverted index from terms to articles, with the postings that a run has used kept in memory."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from tkg.graph import Transaction
from tkg.graph.linked_schema import OCCURS_IN, TERM
from tkg.linking.articles import Article
from tkg.linking.term_weights import Vector

NEIGHBOURS = 16

_QUERY_TERMS = 36
_LEAST_SCORE = 0.05
_MOST_KEPT = 400_000
"""Terms and articles in memory; past this many, they are forgotten and read again as needed."""


class Index:
    def __init__(self) -> None:
        self._postings: dict[str, tuple[array[int], array[int]]] = {}
        """Of each term that is held whole: the numbers of its articles, and its weights there in thousandths."""
        self._numbers: dict[str, int] = {}
        self._ids: list[str] = []
        self._stored: set[str] = set()

    def load(self, tx: Transaction, articles: Sequence[Article]) -> None:
        """Read what is needed to find these articles' neighbours, and to add them."""
        if len(self._stored) + len(self._ids) > _MOST_KEPT:
            self._postings, self._numbers, self._ids, self._stored = {}, {}, [], set()
        wanted = {term for article in articles for brief in article.profile.briefs for term in _query(brief.vector)}
        unknown = wanted.union(*(article.vector for article in articles)) - self._stored
        if unknown:
            self._stored.update(term for (term,) in tx.rows("linking/terms", ids=sorted(unknown)))
        unread = (wanted & self._stored) - self._postings.keys()
        for term in unread | (unknown - self._stored):
            self._postings[term] = array("q"), array("q")
        for term, document, weight in tx.each("linking/postings", sorted(unread)):
            self._post(term, document, weight)

    def nearest(self, vector: Vector) -> list[str]:
        """The ids of the articles that share most of a vector's weight, the closest first."""
        found = [(self._postings[term], round(1000 * vector[term])) for term in _query(vector)]
        if not (found := [(postings, weight) for postings, weight in found if postings[0]]):
            return []
        numbers = np.concatenate([np.array(numbers) for (numbers, _), _ in found])
        products = np.concatenate([np.array(weights) * weight for (_, weights), weight in found])
        scores = np.bincount(numbers, products)
        least = max(
            np.partition(scores, -min(NEIGHBOURS, len(scores)))[-min(NEIGHBOURS, len(scores))], 1e6 * _LEAST_SCORE
        )
        best = [(-scores[number], self._ids[number]) for number in np.flatnonzero(scores >= least).tolist()]
        return [id for _, id in sorted(best)[:NEIGHBOURS]]

    def add(self, article: Article) -> None:
        for term, weight in article.vector.items():
            if term in self._postings:
                self._post(term, article.id, weight)

    def write(self, tx: Transaction, articles: Sequence[Article]) -> None:
        new = set().union(*(article.vector for article in articles)) - self._stored
        self._stored |= new
        tx.add(TERM, [(term,) for term in sorted(new)])
        tx.add(OCCURS_IN, [(term, a.id, weight) for a in articles for term, weight in a.vector.items()])

    def remove(self, tx: Transaction, documents: Iterable[str]) -> None:
        touched = set()
        for document in documents:
            terms = [term for (term,) in tx.rows("linking/terms_of", document=document)]
            tx.rows("linking/unindex", document=document)
            touched.update(terms)
            for numbers, weights in (self._postings[term] for term in terms if term in self._postings):
                place = numbers.index(self._numbers[document])
                del numbers[place], weights[place]
        doubtful = sorted(term for term in touched if not self._postings.get(term, [()])[0])
        unused = [term for term in doubtful if not tx.rows("linking/first_posting", term=term)]
        tx.remove(TERM, [(term,) for term in unused])
        self._stored.difference_update(unused)

    def _post(self, term: str, document: str, weight: float) -> None:
        if document not in self._numbers:
            self._numbers[document] = len(self._ids)
            self._ids.append(document)
        numbers, weights = self._postings[term]
        numbers.append(self._numbers[document])
        weights.append(round(1000 * weight))


def _query(vector: Vector) -> Iterable[str]:
    """The heaviest terms, with which a vector begins."""
    return islice(vector, _QUERY_TERMS)
