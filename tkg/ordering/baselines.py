"""The systems of Li, Zhu, Zhou and Wang's "Global Inference to Chinese Temporal Relation Extraction", as written."""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import partial

from tkg.ordering.labelling import (
    OVERLAP,
    UNKNOWN,
    Cut,
    Fact,
    Labelling,
    Order,
    Pair,
    Scores,
    best_labels,
    chain_cuts,
    fact,
)
from tkg.ordering.rules import CONNECTIVE, IN_ONE_SENTENCE, TENSE, TRANSITIVITY
from tkg.ordering.solver import Solution, insisting, search
from tkg.records import LABELS, Evidence

_SCALE = 100
_SMALLEST = 1e-6
_EFFORT = 4
"""These systems are there to be compared with, so they get a larger budget than `full`."""


def is_constraint(evidence: Evidence) -> bool:
    """The paper keeps tense within a sentence, and has no connective for OVERLAP."""
    if evidence.rule == TENSE:
        return evidence.cue.endswith(IN_ONE_SENTENCE)
    if evidence.rule == CONNECTIVE:
        return evidence.labels != ("OVERLAP",)
    return 0 < len(evidence.labels) < len(LABELS)


def log_odds(probabilities: Sequence[float]) -> list[int]:
    """The paper's cost is -log p for the chosen label and -log(1 - p) for each other: a constant less this."""
    return [round(_SCALE * math.log((p + _SMALLEST) / (1 - p + _SMALLEST))) for p in probabilities]


def solve_as_paper(
    size: int,
    pairs: Sequence[Pair],
    probabilities: Sequence[Sequence[float]],
    constraints: Sequence[Sequence[Evidence]],
    required: Labelling,
    without: Collection[str],
    effort: int,
) -> Solution:
    """Transitive labels that break the fewest `constraints` and, among those, cost least."""
    odds = dict(zip(pairs, map(log_odds, probabilities), strict=True))
    penalty = 1 + sum(max(row) - min(row) for row in odds.values())
    for pair, evidence in zip(pairs, constraints, strict=True):
        for position, label in enumerate(LABELS):
            odds[pair][position] -= penalty * sum(label not in one.labels for one in evidence)
    scores = insisting(dict(odds), required)
    if TRANSITIVITY in without:
        return Solution(best_labels(scores), True)
    labels, proven = search(size, scores, transitivity_cuts, partial(_surest_first, size, scores), effort * _EFFORT)
    return Solution(labels | required, proven)


def transitivity_cuts(order: Order) -> Iterator[Cut]:
    """The paper takes OVERLAP to be transitive too."""
    yield from chain_cuts(order)
    for a, meeting in enumerate(order.meeting):
        for x in meeting:
            for b in order.meeting[x] - meeting:
                if (a, b) in order.labels:
                    yield fact(a, OVERLAP, x), fact(x, OVERLAP, b), ((a, b), OVERLAP)


def _surest_first(size: int, scores: Scores, wanted: Labelling) -> Labelling:
    """Transitive labels: each pair in turn takes its wanted label, or the best that the pairs before it allow."""
    labels: Labelling = {}
    # By label, then by event: the events that it has that relation to.
    related: list[list[set[int]]] = [[set() for _ in range(size)] for _ in range(3)]

    def consequences(start: Fact) -> Labelling | None:
        found, waiting = {start[0]: start[1]}, [start]
        while waiting:
            (a, b), label = waiting.pop()
            if label == UNKNOWN:
                continue
            back = fact(b, label, a)[1]
            implied = [fact(a, label, c) for c in related[label][b] - related[label][a] if c != a]
            implied += [fact(b, back, c) for c in related[back][a] - related[back][b] if c != b]
            for pair, needed in implied:
                if pair in scores and (held := labels.get(pair, found.get(pair))) != needed:
                    if held is not None:
                        return None
                    found[pair] = needed
                    waiting.append((pair, needed))
        return found

    def margin(pair: Pair) -> int:
        return scores[pair][wanted[pair]] - sorted(scores[pair])[-2]

    for pair in sorted(scores, key=margin, reverse=True):
        if pair not in labels:
            choices = [wanted[pair], *sorted(range(4), key=scores[pair].__getitem__, reverse=True)]
            found = next(filter(None, (consequences((pair, label)) for label in choices)))
            labels.update(found)
            for (a, b), label in found.items():
                if label != UNKNOWN:
                    related[label][a].add(b)
                    related[fact(b, label, a)[1]][b].add(a)
    return labels
