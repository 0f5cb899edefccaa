"""The fallback past the solver's budget: give each event an interval, and move one at a time to its best place."""

from bisect import bisect_left
from functools import cached_property
from itertools import accumulate
from operator import sub

import numpy as np

from tkg.ordering.end_points import EndPoints, arcs
from tkg.ordering.labelling import AFTER, BEFORE, OVERLAP, UNKNOWN, Pairs, of_labels

_SWEEPS = 6


class IntervalSearch:
    """A local search over intervals, whose labels therefore always fit a timeline.

    Event e starts at point 2e and ends at 2e + 1. A move looks only at the events that e is paired with.
    """

    def __init__(self, pairs: Pairs, scores: np.ndarray, required: np.ndarray) -> None:
        self._pairs = pairs
        self._scores = scores
        self._required = required

    @cached_property
    def _changes(self) -> list[tuple[dict[int, int], dict[int, int]]]:
        """By event, then by another's point: what it gains as its start passes it, and loses as its end does."""
        changes: list[tuple[dict[int, int], dict[int, int]]] = [({}, {}) for _ in range(self._pairs.size)]
        for (a, b), (before, after, overlap, unknown) in zip(self._pairs, self._scores.tolist(), strict=True):
            meet = max(overlap, unknown)
            for event, other, first, last in (a, b, before, after), (b, a, after, before):
                gain, loss = changes[event]
                gain[2 * other] = loss[2 * other + 1] = 0
                gain[2 * other + 1], loss[2 * other] = last - meet, first - meet
        return changes

    def near(self, labels: np.ndarray) -> np.ndarray:
        """The best labels that moves reach from a layout like `labels`."""
        places = self._layout(labels)
        unsettled = {event for event, (gain, _) in enumerate(self._changes) if gain}
        for _ in range(_SWEEPS):
            for event in range(self._pairs.size):
                if event in unsettled:
                    unsettled.remove(event)
                    if self._move(event, places):
                        unsettled.update(point // 2 for point in self._changes[event][0])
            places = _renumbered(places)
        return self._read(np.array(places))

    def _layout(self, labels: np.ndarray) -> list[float]:
        """An event starts later the more events are before it, and ends sooner the more are after it."""
        pairs, points = self._pairs, 2 * self._pairs.size
        earlier, later = (np.bincount(ends, minlength=points) for ends in arcs(pairs, labels))
        partners = np.maximum(np.bincount(np.concatenate([pairs.first, pairs.second]), minlength=pairs.size), 1)
        starts, ends = later[::2] / partners, 1 + 1e-9 - earlier[1::2] / partners
        places = _renumbered(np.stack([starts, ends], axis=1).ravel().tolist())
        required = EndPoints(pairs, self._required)
        for point in required.in_order:
            places[point] = max([places[point], *(places[other] + 0.5 for other in required.earlier[point])])
        return _renumbered(places)

    def _move(self, event: int, places: list[float]) -> bool:
        (gain, loss), place = self._changes[event], places.__getitem__
        line = sorted(gain, key=place)
        gained = list(accumulate(map(gain.__getitem__, line), initial=0))
        lost = list(accumulate(map(loss.__getitem__, line), initial=0))
        by_end = list(map(sub, accumulate(gained, max), lost))
        best = max(by_end)
        start, end = bisect_left(line, place(2 * event), key=place), bisect_left(line, place(2 * event + 1), key=place)
        if best <= gained[start] - lost[end]:
            return False
        end = by_end.index(best)
        start = gained.index(best + lost[end])
        edges = [place(line[0]) - 3, *map(place, line), place(line[-1]) + 3]
        first = edges[start] + (edges[start + 1] - edges[start]) * 0.4
        last = edges[end] + (edges[end + 1] - edges[end]) * 0.6
        # A gap split too often has no room left until the points are renumbered.
        if edges[start] < first < edges[start + 1] and edges[end] < last < edges[end + 1] and first < last:
            places[2 * event : 2 * event + 2] = first, last
        return True

    def _read(self, places: np.ndarray) -> np.ndarray:
        """The intervals' relations, but UNKNOWN where that scores more and the other pairs imply nothing."""
        pairs, starts, ends = self._pairs, places[::2], places[1::2]
        before, after = ends[pairs.first] < starts[pairs.second], ends[pairs.second] < starts[pairs.first]
        labels = np.select([before, after], [BEFORE, AFTER], OVERLAP)
        doubtful = self._scores[:, UNKNOWN] > of_labels(self._scores, labels)
        labels[doubtful] = UNKNOWN
        graph = EndPoints(pairs, labels)
        labels[doubtful] = [graph.implied(a, b) for a, b in pairs.select(doubtful)]
        return labels


def _renumbered(places: list[float]) -> list[float]:
    """Whole numbers in the same order; at one place a start comes before an end."""
    points = [*range(0, len(places), 2), *range(1, len(places), 2)]
    result = [0.0] * len(places)
    for rank, point in enumerate(sorted(points, key=places.__getitem__)):
        result[point] = float(rank)
    return result
