"""The systems of Li, Zhu, Zhou and Wang's "Global Inference to Chinese Temporal Relation Extraction", as written."""

from collections.abc import Collection, Mapping
from functools import partial

import numpy as np

from tkg.ordering.cuts import transitivity_cuts
from tkg.ordering.labelling import NO_LABEL, UNKNOWN, Pairs, in_text_order
from tkg.ordering.rules import CONNECTIVE, IN_ONE_SENTENCE, NO_FINDING, TENSE, TRANSITIVITY, Finding, Findings
from tkg.ordering.solver import Solution, search, with_required

_Pair = tuple[int, int]

_SCALE = 100
_SMALLEST = 1e-6
_EFFORT = 2
"""These systems are there to be compared with, so they get a larger budget than `full`."""


def as_constraints(findings: Mapping[str, Findings]) -> dict[str, Findings]:
    """The findings that the paper uses. It keeps tense within a sentence, and has no connective for OVERLAP."""

    def kept(rule: str, finding: Finding) -> bool:
        if rule == TENSE:
            return finding.cue.endswith(IN_ONE_SENTENCE)
        return rule != CONNECTIVE or finding.labels != ("OVERLAP",)

    return {
        rule: Findings([case if kept(rule, case) else NO_FINDING for case in cases], numbers)
        for rule, (cases, numbers) in findings.items()
    }


def log_odds(probabilities: np.ndarray) -> np.ndarray:
    """The paper's cost is -log p for the chosen label and -log(1 - p) for each other: a constant less this."""
    return np.rint(_SCALE * np.log((probabilities + _SMALLEST) / (1 - probabilities + _SMALLEST))).astype(int)


def solve_as_paper(
    pairs: Pairs,
    probabilities: np.ndarray,
    constraints: Mapping[str, Findings],
    required: np.ndarray,
    without: Collection[str],
    effort: int,
) -> Solution:
    """Transitive labels that break the fewest `constraints` and, among those, cost least."""
    odds = log_odds(probabilities)
    big_m = 1 + np.ptp(odds, axis=1).sum()
    scores = with_required(odds - big_m * sum(~found.allowed() for found in constraints.values()), required)
    if TRANSITIVITY in without:
        return Solution(scores.argmax(axis=1), True)
    separate, repair = partial(transitivity_cuts, pairs), partial(_surest_first, pairs, scores)
    labels, proven = search(scores, separate, repair, effort * _EFFORT)
    return Solution(np.where(required == NO_LABEL, labels, required), proven)


def _surest_first(pairs: Pairs, table: np.ndarray, wanted_labels: np.ndarray) -> np.ndarray:
    """Transitive labels: each pair in turn takes its wanted label, or the best that the pairs before it allow."""
    scores, wanted = (
        dict(zip(pairs, table.tolist(), strict=True)),
        dict(zip(pairs, wanted_labels.tolist(), strict=True)),
    )
    labels: dict[_Pair, int] = {}
    # By label, then by event: the events that it has that relation to.
    related: list[list[set[int]]] = [[set() for _ in range(pairs.size)] for _ in range(3)]

    def consequences(start: tuple[_Pair, int]) -> dict[_Pair, int] | None:
        found, waiting = {start[0]: start[1]}, [start]
        while waiting:
            (a, b), label = waiting.pop()
            if label == UNKNOWN:
                continue
            back = in_text_order(b, label, a)[1]
            implied = [in_text_order(a, label, c) for c in related[label][b] - related[label][a] if c != a]
            implied += [in_text_order(b, back, c) for c in related[back][a] - related[back][b] if c != b]
            for pair, needed in implied:
                if pair in scores and (held := labels.get(pair, found.get(pair))) != needed:
                    if held is not None:
                        return None
                    found[pair] = needed
                    waiting.append((pair, needed))
        return found

    def margin(pair: _Pair) -> int:
        return scores[pair][wanted[pair]] - sorted(scores[pair])[-2]

    for pair in sorted(scores, key=margin, reverse=True):
        if pair not in labels:
            choices = [wanted[pair], *sorted(range(4), key=scores[pair].__getitem__, reverse=True)]
            found = next(filter(None, (consequences((pair, label)) for label in choices)))
            labels.update(found)
            for (a, b), label in found.items():
                if label != UNKNOWN:
                    related[label][a].add(b)
                    related[in_text_order(b, label, a)[1]][b].add(a)
    return np.array([labels[pair] for pair in pairs], int)
