"""The best labelling that keeps a set of constraints: a pure function of the scores, on a deterministic budget."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

import numpy as np

from tkg.ordering.cuts import TimelineCuts
from tkg.ordering.intervals import IntervalSearch
from tkg.ordering.labelling import NO_LABEL, UNKNOWN, Pairs, of_labels
from tkg.ordering.program import Program
from tkg.ordering.relaxation import Relaxation

Separation = Callable[[np.ndarray, np.ndarray], list[np.ndarray]]
"""From a labelling and each pair's firmness, the cuts that the labelling violates."""

# A document's budget at effort 1. CP-SAT's deterministic time counts its operations, and is no clock.
_PRICING_ROUNDS = 20
_CUTS, _CUTS_A_PAIR = 1000, 3
_CALLS = 8
_WORK_A_CALL = 0.03

_SMALL_GAP = 40
"""Pricing stops when a consistent labelling costs no more than this above the bound."""
_FEW_CUTS = 8
_WIDENING = 8
_FIRM = 300
"""The margin over its second label at which a pair counts as half firm."""


class Solution(NamedTuple):
    labels: np.ndarray
    proven: bool


def solve(pairs: Pairs, scores: np.ndarray, required: np.ndarray, effort: int = 1) -> Solution:
    """The labels with the highest total score that fit a timeline, state all that they imply and keep `required`.

    `scores` has a row of four integers for each pair. `required` has a label or `NO_LABEL` for each, and its labels
    must fit a timeline by themselves.
    """
    scores = with_required(scores, required)
    labels, proven = search(scores, TimelineCuts(pairs), IntervalSearch(pairs, scores, required).near, effort)
    return Solution(np.where(required == NO_LABEL, labels, required), proven)


def with_required(scores: np.ndarray, required: np.ndarray) -> np.ndarray:
    """The scores with a big-M bonus on every required label: more than all the other pairs together can gain.

    A required edge gets twice that, because a repair may break a required UNKNOWN and must never break an edge.
    """
    rows = np.flatnonzero(required != NO_LABEL)
    if not len(rows):
        return scores
    big_m, scores = 1 + len(scores) * np.ptp(scores), scores.copy()
    unknown = required[rows] == UNKNOWN
    scores[rows, required[rows]] += np.where(unknown, big_m, big_m * (1 + unknown.sum()))
    return scores


def search(
    scores: np.ndarray, separate: Separation, repair: Callable[[np.ndarray], np.ndarray], effort: int
) -> Solution:
    """The best labelling in which `separate` finds no cut. Past the budget, `repair` makes one from a near miss."""
    state = _Search(scores, separate, (_CUTS + _CUTS_A_PAIR * len(scores)) * effort)
    if state.accept(state.program.cheapest):
        return Solution(state.program.cheapest, True)
    state.price(_PRICING_ROUNDS * effort)
    proven = state.decide(_CALLS * effort, _WORK_A_CALL * effort)
    if not proven and state.cost(repaired := repair(state.latest)) < state.best_cost:
        return Solution(repaired, False)
    return Solution(state.best, proven)


class _Search:
    """Cutting planes: each labelling that violates constraints adds them to the program."""

    def __init__(self, scores: np.ndarray, separate: Separation, most_cuts: int) -> None:
        self.program = Program(of_labels(scores, scores.argmax(axis=1))[:, None] - scores)
        self._relaxation = Relaxation(self.program)
        self._separate = separate
        self._new_cuts, self._room = 0, most_cuts
        self.latest = self.best = self.program.cheapest
        self.best_cost: float = inf
        """Infinite until `best` is a consistent labelling."""

    def cost(self, labels: np.ndarray) -> int:
        return int(of_labels(self.program.costs, labels).sum())

    def accept(self, labels: np.ndarray) -> bool:
        """Whether a labelling is consistent. If so it may become the best; if not, its cuts join the program."""
        self.latest, self._new_cuts = labels, 0
        if self.best_cost < inf and np.array_equal(labels, self.best):
            return True
        others = self._relaxation.reduced_costs.copy()
        others[np.arange(len(labels)), labels] = inf
        margin = np.minimum(np.minimum(others[:, 0], others[:, 1]), np.minimum(others[:, 2], others[:, 3])) + 1
        if cuts := self._separate(labels, margin / (margin + _FIRM)):
            self.program.add(cuts)
            self._new_cuts = sum(map(len, cuts))
            self._room -= self._new_cuts
        elif (cost := self.cost(labels)) < self.best_cost:
            self.best, self.best_cost = labels, cost
        return not cuts

    def price(self, rounds: int) -> None:
        """Collect the cuts that matter and raise the bound, both far more cheaply than CP-SAT could."""
        relaxation = self._relaxation
        for _ in range(rounds):
            if self._room < 0:
                return
            bound = relaxation.bound
            self.accept(relaxation.improve())
            if self.best_cost - relaxation.bound <= _SMALL_GAP:
                return
            settled = abs(relaxation.bound - bound) <= _SMALL_GAP and self._new_cuts <= _FEW_CUTS
            if settled and abs(self.cost(self.latest) - relaxation.bound) <= _SMALL_GAP:
                return

    def decide(self, calls: int, work: float) -> bool:
        """Let CP-SAT choose among the labels that the bound leaves open. Returns whether `best` is proven optimal.

        A labelling that costs at most `gap` above the bound uses no label whose reduced cost is above `gap`. So what
        CP-SAT proves with only the other labels holds for all, provided that its answer lies within the gap.
        """
        from tkg.ordering.cpsat import minimize  # OR-Tools is kept out of queries, which import this package.

        bound, reduced = self._relaxation.bound, self._relaxation.reduced_costs.ravel()
        gap: float = _SMALL_GAP
        for _ in range(calls):
            if self._room < 0:
                return False
            gap = min(gap, self.best_cost - bound)
            labels, proven = minimize(self.program, reduced <= gap, work)
            if labels is None:
                if not proven:
                    return False
                gap = _WIDENING * gap
                continue
            cost = self.cost(labels)
            if cost < self.best_cost:
                self.accept(labels)
            if not proven:
                return False
            if self.best_cost <= min(cost, bound + gap):
                return True
            gap = max(gap, cost - bound)
        return False
