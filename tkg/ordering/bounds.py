"""Bounds in time, carried along an order."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import reduce
from graphlib import TopologicalSorter
from operator import or_
from typing import NamedTuple

from tkg.ordering.labelling import Order

# These sort before and after every instant.
DAWN, DUSK = "", "~"


class Claim(NamedTuple):
    """The event with this number lies wholly between two instants."""

    number: int
    earliest: str
    latest: str


class Calendar:
    """The bounds that claims put on the end points of events, carried along an order that fits a timeline."""

    def __init__(self, order: Order) -> None:
        self._earlier = order.earlier_points()
        self._later: dict[int, list[int]] = {point: [] for point in self._earlier}
        for point, others in self._earlier.items():
            for other in others:
                self._later[other].append(point)
        self._points = list(TopologicalSorter(self._earlier).static_order())
        self.clear()

    def clear(self) -> None:
        self._claims: list[Claim] = []
        self._floor = [DAWN] * len(self._points)
        self._ceiling = [DUSK] * len(self._points)

    def bounds(self, number: int) -> tuple[str, str]:
        return self._floor[2 * number], self._ceiling[2 * number + 1]

    def allows(self, claim: Claim) -> bool:
        start, end = 2 * claim.number, 2 * claim.number + 1
        return claim.earliest <= self._ceiling[start] and self._floor[end] <= claim.latest

    def add(self, claims: Iterable[Claim]) -> None:
        claims = list(claims)
        self._claims += claims
        self._spread((2 * number, earliest, 2 * number + 1, latest) for number, earliest, latest in claims)

    def loosen(self, lasting: Collection[int]) -> None:
        """Tell others of these events only that they go on at some moment of their claims. Bounds only widen."""
        claims = self._claims
        if any(claim.number in lasting for claim in claims):
            self.clear()
            self._spread((2 * n + (n in lasting), low, 2 * n + (n not in lasting), high) for n, low, high in claims)
            for number, earliest, latest in claims:
                self._floor[2 * number] = max(self._floor[2 * number], earliest)
                self._ceiling[2 * number + 1] = min(self._ceiling[2 * number + 1], latest)

    def _spread(self, limits: Iterable[tuple[int, str, int, str]]) -> None:
        floor, ceiling = self._floor, self._ceiling
        raised = lowered = False
        for one, earliest, other, latest in limits:
            if earliest > floor[one]:
                floor[one], raised = earliest, True
            if latest < ceiling[other]:
                ceiling[other], lowered = latest, True
        for point in self._points if raised else ():
            floor[point] = max([floor[point], *map(floor.__getitem__, self._earlier[point])])
        for point in reversed(self._points) if lowered else ():
            ceiling[point] = min([ceiling[point], *map(ceiling.__getitem__, self._later[point])])

    def add_what_fits(self, claims: Sequence[Claim]) -> None:
        """One side at a time, since upper bounds cannot contradict each other, nor can lower ones."""
        claims = list(filter(self.allows, claims))
        self.add([Claim(number, DAWN, latest) for number, _, latest in claims])
        self.add([Claim(number, earliest, DUSK) for number, earliest, _ in filter(self.allows, claims)])

    def clashes(self, claims: Sequence[Claim]) -> list[int]:
        """For each claim, a bit set of the claims that the order sets against it."""
        ahead = self._reached(claims, 1, reversed(self._points), self._later)
        behind = self._reached(claims, 0, self._points, self._earlier)
        latest, ending_by = _prefixes([claim.latest for claim in claims])
        earliest, starting_by = _prefixes([claim.earliest for claim in claims])
        return [
            ahead[2 * claim.number] & ending_by[bisect_left(latest, claim.earliest)]
            | behind[2 * claim.number + 1] & ~starting_by[bisect_left(earliest, claim.latest + DUSK)]
            for claim in claims
        ]

    def _reached(
        self, claims: Sequence[Claim], side: int, points: Iterable[int], steps: Mapping[int, list[int]]
    ) -> list[int]:
        reached = [0] * len(self._points)
        for bit, claim in enumerate(claims):
            reached[2 * claim.number + side] |= 1 << bit
        for point in points:
            reached[point] = reduce(or_, map(reached.__getitem__, steps[point]), reached[point])
        return reached


def _prefixes(instants: list[str]) -> tuple[list[str], list[int]]:
    """The instants sorted, and for each count the bit set of that many of the earliest."""
    bits = [0]
    for bit in sorted(range(len(instants)), key=instants.__getitem__):
        bits.append(bits[-1] | 1 << bit)
    return sorted(instants), bits
