"""What each label of each pair is worth under `full` inference."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tkg.ordering.labelling import AFTER, BEFORE, MIRRORED, OVERLAP, Scores
from tkg.ordering.rules import COREFERENCE, bounded_times, first_mentions, order_of, time_named
from tkg.records import LABELS, Analysis, Candidate, DateCorrection, Evidence, Time

_SMALLEST = 1e-4

# A label is worth the chance that it is right, in thousandths; the rest are in the same unit.
_SURE = 1000
_AGAINST_DATES = 300
"""What a label pays if it would cost an event the link to its time."""
_CORRECTED_DATE = 20 * _SURE
"""The classifier judged every pair without knowing the corrected date."""


class Settled(NamedTuple):
    """What a correction says of a pair."""

    label: int
    confidence: float
    reason: str


def adjusted(candidate: Candidate, evidence: Sequence[Evidence]) -> Sequence[float]:
    """The classifier's probabilities, moved by the evidence."""
    w = x = y = z = 0.0
    for one in evidence:
        before, after, overlap, unknown = one.weights
        w, x, y, z = w + before, x + after, y + overlap, z + unknown
    top = max(w, x, y, z)
    w = (candidate.before + _SMALLEST) * math.exp(w - top)
    x = (candidate.after + _SMALLEST) * math.exp(x - top)
    y = (candidate.overlap + _SMALLEST) * math.exp(y - top)
    z = (candidate.unknown + _SMALLEST) * math.exp(z - top)
    whole = w + x + y + z
    return w / whole, x / whole, y / whole, z / whole


def settled_pairs(analysis: Analysis) -> dict[tuple[str, str], Settled]:
    """The pairs that a correction orders, by naming them or by dating one of them."""
    settled = {}
    if fixed := {fix.event: fix for fix in analysis.corrections if isinstance(fix, DateCorrection)}:
        first = first_mentions(analysis.events)
        by_chain = {first[event]: fix for event, fix in fixed.items()}
        reached = {event: by_chain[chain] for event, chain in first.items() if chain in by_chain} | fixed
        dates: dict[str, Time | DateCorrection] = {**bounded_times(analysis), **reached}
        for a, b in ((candidate.source, candidate.target) for candidate in analysis.candidates):
            if (a in reached or b in reached) and a in dates and b in dates:
                relation = order_of(dates[a], dates[b])
                if relation != "OVERLAP":
                    reason = f"{_named(dates[a])} is {relation.lower()} {_named(dates[b])}"
                    settled[a, b] = Settled(LABELS.index(relation), 1.0 if a in fixed and b in fixed else 0.9, reason)
    for fix in analysis.corrections:
        if not isinstance(fix, DateCorrection):
            label, reason = LABELS.index(fix.relation), f"a user's correction ({fix.id})"
            settled[fix.source, fix.target] = Settled(label, 1.0, reason)
            settled[fix.target, fix.source] = Settled(MIRRORED[label], 1.0, reason)
    return settled


def _named(date: Time | DateCorrection) -> str:
    return f"{date.value} (correction {date.id})" if isinstance(date, DateCorrection) else time_named(date)


def scores(
    analysis: Analysis,
    beliefs: Sequence[Sequence[float]],
    settled: Mapping[tuple[str, str], Settled],
    numbers: Mapping[str, int],
    without: frozenset[str],
) -> Scores:
    """The solver's scores for the events that have a number. Their sum is the expected number of right pairs."""
    times = bounded_times(analysis)
    first = {} if COREFERENCE in without else first_mentions(analysis.events)
    # More than all else that an event can gain, so that only a correction parts two mentions of it.
    together = len(numbers) * (_SURE + _AGAINST_DATES + bool(settled) * _CORRECTED_DATE)
    result: Scores = {}
    for candidate, (before, after, overlap, unknown) in zip(analysis.candidates, beliefs, strict=True):
        a, b = candidate.source, candidate.target
        if a not in numbers or b not in numbers:
            continue
        row = [int(_SURE * before), int(_SURE * after), int(_SURE * overlap), int(_SURE * unknown)]
        if (a, b) in settled:
            row[settled[a, b].label] += _CORRECTED_DATE
        elif a in times and b in times and (label := order_of(times[a], times[b])) != "OVERLAP":
            row[AFTER if label == "BEFORE" else BEFORE] -= _AGAINST_DATES
            row[OVERLAP] -= _AGAINST_DATES
        if first and first[a] == first[b]:
            row[OVERLAP] += together
        result[numbers[a], numbers[b]] = row
    return result
