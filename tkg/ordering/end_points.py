"""A labelling as a graph of the events' starts and ends. It fits a timeline exactly when this graph has no cycle."""

from functools import cached_property, reduce
from graphlib import CycleError, TopologicalSorter
from operator import or_

import numpy as np

from tkg.ordering.labelling import AFTER, BEFORE, OVERLAP, UNKNOWN, Pairs


def arcs(pairs: Pairs, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each arc leads from a point to one that is later. Event e starts at point 2e and ends at point 2e + 1."""
    a, b, starts = 2 * pairs.first, 2 * pairs.second, 2 * np.arange(pairs.size)
    before, after, overlap = labels == BEFORE, labels == AFTER, labels == OVERLAP
    earlier = np.concatenate([starts, a[before] + 1, b[after] + 1, a[overlap], b[overlap]])
    later = np.concatenate([starts + 1, b[before], a[after], b[overlap] + 1, a[overlap] + 1])
    return earlier, later


class EndPoints:
    def __init__(self, pairs: Pairs, labels: np.ndarray) -> None:
        earlier, later = arcs(pairs, labels)
        sources = earlier[np.argsort(later, kind="stable")].tolist()
        ends = np.bincount(later, minlength=2 * pairs.size).cumsum().tolist()
        self.earlier = [sources[start:end] for start, end in zip([0, *ends], ends, strict=False)]
        """For each point, those with an arc to it."""
        self.in_order: list[int] = []
        self.cycle: list[int] = []
        """Points that the labels put each before the next, the last being the first again. Empty if there are none."""
        try:
            self.in_order = list(TopologicalSorter(dict(enumerate(self.earlier))).static_order())
        except CycleError as error:
            self.cycle = error.args[1]

    @cached_property
    def _ancestors(self) -> list[int]:
        """For each point, a bit set of itself and all the points that lead to it."""
        ancestors = [0] * len(self.earlier)
        for point in self.in_order:
            ancestors[point] = reduce(or_, map(ancestors.__getitem__, self.earlier[point]), 1 << point)
        return ancestors

    def implied(self, a: int, b: int) -> int:
        """The label that the arcs force on two events, or UNKNOWN. There must be no cycle."""
        ancestors = self._ancestors
        if ancestors[2 * b] >> 2 * a + 1 & 1:
            return BEFORE
        if ancestors[2 * a] >> 2 * b + 1 & 1:
            return AFTER
        return OVERLAP if ancestors[2 * b + 1] >> 2 * a & 1 and ancestors[2 * a + 1] >> 2 * b & 1 else UNKNOWN

    def path(self, start: int, end: int) -> list[int]:
        """Points that lead from `start` to `end`, in few steps. Such a path must exist."""
        ancestors, points = self._ancestors, [end]
        while points[-1] != start:
            steps = (point for point in self.earlier[points[-1]] if ancestors[point] >> start & 1)
            points.append(min(steps, key=lambda point: ancestors[point].bit_count()))
        return points[::-1]
