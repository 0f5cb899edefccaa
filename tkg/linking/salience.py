"""Which clusters an editor would print: a learned importance, discounted where a story has said the same already."""

import math
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from tkg.linking.consensus import NEWS_PROMINENCE, Consensus
from tkg.linking.logistic import probability
from tkg.linking.reports import Report
from tkg.times.interval import Interval
from tkg.zh.dictionary import plain

RANKED = 250
"""Only this many of a story's most important clusters get a salience above 0."""

_TYPES = {
    "speech": ("say", "perceive"),
    "harm": ("disaster", "accident", "attack", "die"),
    "decision": ("justice", "policy", "personnel"),
    "vague": ("other", "change"),
}
_SAME_DAY = 0.6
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


def importance_features(reports: Sequence[Report], agreed: Consensus) -> dict[str, float]:
    mentions = [report for report in reports if not report.is_update]
    day = Interval.of(agreed).day
    published = min((report.published for report in mentions if report.published), default=None)
    delay = (date.fromisoformat(published[:10]) - date.fromisoformat(day)).days if day and published else None
    return {
        "voices": math.log(agreed.voices),
        "headlines": math.log1p(len({report.voice for report in mentions if report.in_title})),
        "leads": math.log1p(len({report.voice for report in mentions if report.prominence >= NEWS_PROMINENCE})),
        "prominence": max(report.prominence for report in mentions),
        "mentions": math.log(len(mentions) / agreed.articles),
        "day": day is not None,
        "stated": math.log1p(len({report.voice for report in mentions if report.dating == "stated"})),
        "fresh": delay is not None and -1 <= delay <= 2,
        "planned": agreed.state == "planned",
        "ongoing": agreed.state == "ongoing",
        "short line": len(agreed.summary) < 12,
    } | {name: agreed.type in types for name, types in _TYPES.items()}


def importance(reports: Sequence[Report], agreed: Consensus) -> float:
    """The chance that an editor would count it among its story's developments."""
    return round(float(probability("importance", importance_features(reports, agreed))), 5)


def salience(candidates: Sequence[Candidate]) -> list[float]:
    """Maximal marginal relevance: take the best cluster, discount those that it makes redundant, and go on."""
    days = np.array([(candidate.earliest or "")[:10] for candidate in candidates])
    exact = np.array([Interval.of(candidate).day is not None for candidate in candidates])
    chance = np.array([min(candidate.importance, 0.99999) for candidate in candidates])
    # On the scale of odds, the strongest developments of a large story stay apart.
    worth = np.log1p(chance / (1 - chance)) * np.where(exact, 1.0, 0.2)
    worth *= [bool(candidate.earliest and candidate.latest) for candidate in candidates]
    alike = _similarities([f"{candidate.summary} {candidate.sentence[:120]}" for candidate in candidates])
    same_day = days[:, None] == days
    left = np.where(same_day, _SAME_DAY * (1 - 2.5 * alike).clip(0.02), (1.25 - 2.0 * alike).clip(0.05, 1))
    for field in ("sentence", "summary"):
        _, kinds = np.unique([getattr(candidate, field) for candidate in candidates], return_inverse=True)
        left[kinds[:, None] == kinds] = 0.0
    taken = np.zeros(len(candidates))
    while worth[best := int(worth.argmax())] > 1e-4:
        taken[best] = worth[best]
        worth *= left[best]
    return (taken / (1 + taken)).round(4).tolist()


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
