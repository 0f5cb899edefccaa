"""Bounds on the dates of a document's events, kept consistent with the edges between them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tkg.records import LABELS
from tkg.times.interval import MAX_TIME, MIN_TIME, Interval

_BEFORE, _AFTER, _OVERLAP = map(LABELS.index, ("BEFORE", "AFTER", "OVERLAP"))
_OPEN_START, _OPEN_END = 0, 10**14
_NOT_DIGITS = str.maketrans("", "", "-T:")


class LabelledPairs(NamedTuple):
    """The chosen label of each pair of events, as arrays of one length."""

    source: np.ndarray
    """Positions in `Analysis.events`, as are the targets."""
    target: np.ndarray
    label: np.ndarray
    """Positions in `LABELS`."""
    confidence: np.ndarray

    @classmethod
    def none(cls) -> "LabelledPairs":
        return cls(np.zeros(0, int), np.zeros(0, int), np.zeros(0, int), np.zeros(0))


class BoundPropagator:
    """Holds an interval for each event, and narrows it only in ways that contradict no edge.

    An edge is contradicted when an event that is before or overlaps another starts after that one's latest end.
    """

    def __init__(self, size: int, edges: LabelledPairs) -> None:
        self._earliest, self._latest = np.full(size, _OPEN_START), np.full(size, _OPEN_END)
        source, target, label, confidence = edges
        forward, backward = (label == _BEFORE) | (label == _OVERLAP), (label == _AFTER) | (label == _OVERLAP)
        # Each arc says that its first event starts before its second ends. An overlap is two arcs.
        self._first = np.concatenate([source[forward], target[backward]])
        self._second = np.concatenate([target[forward], source[backward]])
        self._overlap = np.concatenate([label[forward], label[backward]]) == _OVERLAP
        self._confidence = np.concatenate([confidence[forward], confidence[backward]])

    def intervals(self) -> list[Interval]:
        return _intervals(self._earliest, self._latest)

    def narrow(self, proposals: Mapping[int, Interval]) -> set[int]:
        """Intersect events' intervals with as many proposals as fit, and return the events whose proposal did.

        Of two proposals that an edge sets against each other, the one with fewer conflicts stays, or else the first.
        """
        if not proposals:
            return set()
        events = np.fromiter(proposals, int, len(proposals))
        earliest, latest = self._earliest.copy(), self._latest.copy()
        starts, ends = _numbers(proposals)
        earliest[events], latest[events] = np.maximum(earliest[events], starts), np.minimum(latest[events], ends)

        first, second = self._first, self._second
        refused = earliest > latest
        if (clashing := np.flatnonzero(earliest[first] > latest[second])).size:
            first, second = first[clashing], second[clashing]
            refused[first[earliest[first] > self._latest[second]]] = True
            refused[second[self._earliest[first] > latest[second]]] = True
            disputed = ~(refused[first] | refused[second])
            refused[_losers(first[disputed].tolist(), second[disputed].tolist(), proposals)] = True
        self._earliest = np.where(refused, self._earliest, earliest)
        self._latest = np.where(refused, self._latest, latest)
        return set(events[~refused[events]].tolist())

    def narrow_each_side(self, proposals: Mapping[int, Interval]) -> None:
        """Narrow by the upper bounds and then by the lower ones, so that one may hold where the other cannot."""
        self.narrow({event: Interval(latest=one.latest) for event, one in proposals.items() if one.latest != MAX_TIME})
        self.narrow({event: Interval(one.earliest) for event, one in proposals.items() if one.earliest != MIN_TIME})

    def between(self, dates: Mapping[int, Interval], confidence: float) -> dict[int, Interval]:
        """The room that the dated events leave to those before and after them, by edges of this confidence."""
        starts, ends = self._arrays(dates)
        sure = ~self._overlap & (self._confidence >= confidence)
        earlier, later = self._first[sure], self._second[sure]
        earliest, latest = np.full_like(starts, _OPEN_START), np.full_like(ends, _OPEN_END)
        np.maximum.at(earliest, later, starts[earlier])
        np.minimum.at(latest, earlier, ends[later])
        return _bounded(earliest, latest)

    def alongside(self, dates: Mapping[int, Interval], confidence: float) -> dict[int, Interval]:
        """For each event that overlaps dated ones, by edges of this confidence, the interval that covers them."""
        starts, ends = self._arrays(dates)
        dated = (starts != _OPEN_START) | (ends != _OPEN_END)
        sure = self._overlap & (self._confidence >= confidence) & dated[self._first]
        lender, borrower = self._first[sure], self._second[sure]
        earliest, latest = np.full_like(starts, _OPEN_START), np.full_like(ends, _OPEN_END)
        earliest[borrower], latest[borrower] = _OPEN_END, _OPEN_START
        np.minimum.at(earliest, borrower, starts[lender])
        np.maximum.at(latest, borrower, ends[lender])
        return _bounded(earliest, latest)

    def _arrays(self, dates: Mapping[int, Interval]) -> tuple[np.ndarray, np.ndarray]:
        starts, ends = np.full_like(self._earliest, _OPEN_START), np.full_like(self._latest, _OPEN_END)
        starts[list(dates)], ends[list(dates)] = _numbers(dates)
        return starts, ends


def _losers(first: list[int], second: list[int], proposals: Mapping[int, Interval]) -> list[int]:
    """A greedy vertex cover: the events to refuse so that no conflict is left."""
    rivals: dict[int, set[int]] = {}
    for one, other in zip(first, second, strict=True):
        rivals.setdefault(one, set()).add(other)
        rivals.setdefault(other, set()).add(one)
    kept: set[int] = set()
    for event in sorted(filter(rivals.__contains__, proposals), key=lambda event: len(rivals[event])):
        if kept.isdisjoint(rivals[event]):
            kept.add(event)
    return list(rivals.keys() - kept)


def _numbers(intervals: Mapping[int, Interval]) -> tuple[list[int], list[int]]:
    return [_number(one.earliest) for one in intervals.values()], [_number(one.latest) for one in intervals.values()]


def _intervals(earliest: np.ndarray, latest: np.ndarray) -> list[Interval]:
    return list(map(Interval, map(_instant, earliest.tolist()), map(_instant, latest.tolist())))


def _bounded(earliest: np.ndarray, latest: np.ndarray) -> dict[int, Interval]:
    events = np.flatnonzero((earliest != _OPEN_START) | (latest != _OPEN_END))
    return dict(zip(events.tolist(), _intervals(earliest[events], latest[events]), strict=True))


@lru_cache(maxsize=1024)
def _number(instant: str) -> int:
    """An instant's digits as one number, which numpy compares as the strings compare."""
    return _OPEN_END if instant == MAX_TIME else int(instant.translate(_NOT_DIGITS) or _OPEN_START)


@lru_cache(maxsize=1024)
def _instant(number: int) -> str:
    if number in (_OPEN_START, _OPEN_END):
        return MAX_TIME if number else MIN_TIME
    digits = f"{number:014}"
    return f"{digits[:4]}-{digits[4:6]}-{digits[6:8]}T{digits[8:10]}:{digits[10:12]}:{digits[12:]}"
