"""Which clusters an editor would print: their importance, discounted where a story has said the same already."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from heapq import nlargest
from sys import intern
from typing import NamedTuple

import numpy as np

from tkg.linking.term_weights import UNKNOWN, idf
from tkg.zh.dictionary import plain
from tkg.zh.terms import terms

RANKED = 250
"""Only this many of a story's most important clusters get a salience above 0."""

_LEAST_WORTH = 2e-4
_STORY_TERMS = 4
_SAME_DAY = 0.45
"""What each stronger development of the same day leaves of a cluster's salience."""


class Candidate(NamedTuple):
    """A cluster as its story ranks it."""

    id: str
    importance: float
    summary: str
    sentence: str
    """That of its best report."""
    earliest: str | None
    latest: str | None
    articles: int
    salience: float = 0.0
    sequence: int = 0


def salience(candidates: Sequence[Candidate]) -> list[float]:
    """Maximal marginal relevance: take the best cluster, discount those that it makes redundant, and go on."""
    days = np.array([(candidate.earliest or "")[:10] for candidate in candidates])
    worth = np.array([c.importance / (1 - c.importance) if c.earliest and c.latest else 0.0 for c in candidates])
    texts = [f"{candidate.summary} {candidate.sentence[:120]}" for candidate in candidates]
    if any(candidate.articles > 1 for candidate in candidates):
        worth *= 0.75 + 0.35 * _on_topic(texts, [candidate.importance for candidate in candidates])
    alike = _similarities(texts)
    left = np.where(days[:, None] == days, _SAME_DAY * (1 - 5 * alike).clip(0.02), (1.5 - 1.6 * alike).clip(0.05, 1))
    for field in ("sentence", "summary"):
        values = [getattr(candidate, field) for candidate in candidates]
        firsts = np.array(list(map(values.index, values)))
        left[firsts[:, None] == firsts] = 0.0
    taken = np.zeros(len(candidates))
    while worth[best := int(worth.argmax())] > _LEAST_WORTH:
        taken[best] = worth[best]
        worth *= left[best]
    return (taken / (1 + taken)).round(4).tolist()


def _on_topic(texts: Sequence[str], importances: Sequence[float]) -> np.ndarray:
    """From 0 to 1: whether each text has one of the few terms that the story is about."""
    held = [_terms(text) for text in texts]
    counts: Counter[str] = Counter()
    for found, weight in zip(held, importances, strict=True):
        counts.update(dict.fromkeys(found, round(1000 * weight)))
    weights = {term: count * idf().get(term, UNKNOWN) for term, count in counts.items()}
    subject = nlargest(_STORY_TERMS, zip(weights.values(), weights, strict=True)) or [(1.0, "")]
    return np.array([next((w for w, term in subject if term in found), 0.0) for found in held]) / (subject[0][0] or 1)


@lru_cache(maxsize=12_000)
def _terms(text: str) -> tuple[str, ...]:
    return tuple(map(intern, terms(text)))


def _similarities(texts: Sequence[str]) -> np.ndarray:
    """Cosines over character bigrams, weighed by their rarity in the story, whose own name then counts for little."""
    codes = np.frombuffer(plain("".join(texts)).encode("utf-32-le", "replace"), np.uint32).astype(np.int64)
    rows = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
    _, columns = np.unique(codes[:-1] << 21 | codes[1:], return_inverse=True)
    held = np.zeros((len(texts), columns.max() + 1), bool)
    held[rows[:-1], columns] = True
    counts = held.sum(0)
    squares = np.log(1 + len(texts) / counts).astype(np.float32) ** 2
    lengths = np.sqrt(held @ squares).clip(1e-6)
    shared = held[:, counts > 1].astype(np.float32)
    return ((shared * squares[counts > 1]) @ shared.T / lengths / lengths[:, None]).astype(float).round(3)
