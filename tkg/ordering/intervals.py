"""A quick consistent answer: give each event an interval, and move one at a time to its best place."""

from bisect import bisect_left
from graphlib import TopologicalSorter
from itertools import accumulate
from operator import sub

from tkg.ordering.labelling import AFTER, BEFORE, OVERLAP, UNKNOWN, Labelling, Order, Scores, overlap_cuts

_SWEEPS = 6


class IntervalSearch:
    """Labels read off intervals always fit a timeline, and state every order that they imply.

    Event e starts at point 2e and ends at 2e + 1. A move looks only at the events that e is paired with.
    """

    def __init__(self, size: int, scores: Scores, required: Labelling) -> None:
        self._size = size
        self._scores = scores
        self._required = required
        # What an event gains, against meeting another, as its start passes that one's end; and what it loses as
        # its end passes that one's start.
        self._gain: list[dict[int, int]] = [{} for _ in range(size)]
        self._loss: list[dict[int, int]] = [{} for _ in range(size)]
        self._partners: list[list[int]] = [[] for _ in range(size)]
        for (a, b), (before, after, overlap, unknown) in scores.items():
            meet = max(overlap, unknown)
            for event, other, first, last in (a, b, before, after), (b, a, after, before):
                self._partners[event].append(other)
                gain, loss = self._gain[event], self._loss[event]
                gain[2 * other] = loss[2 * other + 1] = 0
                gain[2 * other + 1] = last - meet
                loss[2 * other] = first - meet

    def near(self, labels: Labelling) -> Labelling:
        """The best labels that moves reach from a layout like `labels`."""
        places = self._layout(labels)
        unsettled = set(range(self._size))
        for _ in range(_SWEEPS):
            for event in range(self._size):
                if event in unsettled:
                    unsettled.remove(event)
                    if self._move(event, places):
                        unsettled.update(self._partners[event])
            if not unsettled:
                break
            places = _renumbered(places)
        return self._read(places)

    def _layout(self, labels: Labelling) -> list[float]:
        order = Order(self._size, labels)
        places: list[float] = []
        for event in range(self._size):
            pairs = len(self._partners[event]) or 1
            places += len(order.earlier[event]) / pairs, 1 - len(order.later[event]) / pairs
        places = _renumbered([place + 1e-9 * (point % 2) for point, place in enumerate(places)])
        if self._required:
            earlier = Order(self._size, self._required).earlier_points()
            for point in TopologicalSorter(earlier).static_order():
                places[point] = max([places[point], *(places[other] + 0.5 for other in earlier[point])])
        return places

    def _move(self, event: int, places: list[float]) -> bool:
        gain, loss, place = self._gain[event], self._loss[event], places.__getitem__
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

    def _read(self, places: list[float]) -> Labelling:
        labels = {}
        for pair, row in self._scores.items():
            a, b = pair
            if places[2 * a + 1] < places[2 * b]:
                labels[pair] = BEFORE
            elif places[2 * b + 1] < places[2 * a]:
                labels[pair] = AFTER
            else:
                labels[pair] = OVERLAP if row[OVERLAP] >= row[UNKNOWN] else UNKNOWN
        labels.update([cut[-1] for cut in overlap_cuts(Order(self._size, labels))])
        return labels


def _renumbered(places: list[float]) -> list[float]:
    """Whole numbers in the same order; at one place a start comes before an end."""
    points = [*range(0, len(places), 2), *range(1, len(places), 2)]
    result = [0.0] * len(places)
    for rank, point in enumerate(sorted(points, key=places.__getitem__)):
        result[point] = float(rank)
    return result
