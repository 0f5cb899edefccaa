"""Dates that agree with the order: which time links stay, and the bounds of every event."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from graphlib import TopologicalSorter
from operator import or_
from typing import NamedTuple

from tkg.ordering.labelling import Order
from tkg.ordering.rules import bounded_times, first_mentions
from tkg.records import Analysis, DateCorrection, Event, Time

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
        self._floor = [DAWN] * len(self._points)
        self._ceiling = [DUSK] * len(self._points)

    def bounds(self, number: int) -> tuple[str, str]:
        return self._floor[2 * number], self._ceiling[2 * number + 1]

    def allows(self, claim: Claim) -> bool:
        start, end = 2 * claim.number, 2 * claim.number + 1
        return claim.earliest <= self._ceiling[start] and self._floor[end] <= claim.latest

    def add(self, claims: Iterable[Claim]) -> None:
        floor, ceiling = self._floor, self._ceiling
        raised = lowered = False
        for number, earliest, latest in claims:
            if earliest > floor[2 * number]:
                floor[2 * number], raised = earliest, True
            if latest < ceiling[2 * number + 1]:
                ceiling[2 * number + 1], lowered = latest, True
        for point in self._points if raised else ():
            floor[point] = max([floor[point], *map(floor.__getitem__, self._earlier[point])])
        for point in reversed(self._points) if lowered else ():
            ceiling[point] = min([ceiling[point], *map(ceiling.__getitem__, self._later[point])])

    def add_what_fits(self, claims: Sequence[Claim]) -> None:
        """One side at a time, since upper bounds cannot contradict each other, nor can lower ones."""
        claims = list(filter(self.allows, claims))
        self.add([claim._replace(earliest=DAWN) for claim in claims])
        self.add([claim._replace(latest=DUSK) for claim in filter(self.allows, claims)])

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


def date_events(analysis: Analysis, numbers: Mapping[str, int], order: Order) -> tuple[Event, ...]:
    """The events with `time`, `earliest` and `latest` set. Those without a number lie on no timeline."""
    calendar = Calendar(order)
    placed = [event for event in analysis.events if event.id in numbers]
    corrected: dict[str, Claim] = {}
    for fix in analysis.corrections:
        if isinstance(fix, DateCorrection):
            number, earliest, latest = corrected.get(fix.event, (numbers[fix.event], DAWN, DUSK))
            corrected[fix.event] = Claim(number, max(earliest, fix.earliest), min(latest, fix.latest))
    times = bounded_times(analysis)
    linked = {
        event.id: Claim(numbers[event.id], time.earliest or DAWN, time.latest or DUSK)
        for event in placed
        if (time := times.get(event.id))
    }
    trust = {event.id: _trust(event, times[event.id]) for event in placed if event.id in linked}
    own = _keep_links(calendar, list(corrected.values()), linked, trust)
    overruled = linked.keys() - own.keys()
    own |= corrected

    undated = [event for event in placed if event.id not in own]
    first = first_mentions(analysis.events)
    by_chain = {first[event]: claim for event, claim in reversed(own.items())}
    calendar.add_what_fits(
        [claim._replace(number=numbers[e.id]) for e in undated if (claim := by_chain.get(first[e.id]))]
    )
    opens, closes = _publication(analysis.document.published)
    by_status = {"past": (DAWN, closes), "ongoing": (DAWN, closes), "future": (opens, DUSK)}
    calendar.add_what_fits([Claim(numbers[e.id], *by_status[e.status]) for e in undated if e.status in by_status])
    calendar.add_what_fits(_borrowed(placed, numbers, order, own))

    def dated(event: Event) -> Event:
        earliest, latest = calendar.bounds(numbers[event.id]) if event.id in numbers else (DAWN, DUSK)
        if claim := own.get(event.id):
            earliest, latest = claim.earliest or earliest, latest if claim.latest == DUSK else claim.latest
            if event.status == "ongoing" and event.id not in corrected and closes != DUSK:
                latest = max(latest, closes)
        time = None if event.id in overruled else event.linked_time
        return replace(event, time=time, earliest=earliest or None, latest=None if latest == DUSK else latest)

    return tuple(map(dated, analysis.events))


def _trust(event: Event, time: Time) -> float:
    """A time that stands close to its event is seldom linked to it by mistake."""
    return 1 + 20 / (20 + abs(event.start - time.end))


def _keep_links(
    calendar: Calendar, corrected: list[Claim], linked: dict[str, Claim], trust: dict[str, float]
) -> dict[str, Claim]:
    """Put on the calendar the corrections and as many links as hold together, and return those links."""
    calendar.add(corrected)
    linked = {event: claim for event, claim in linked.items() if calendar.allows(claim)}
    calendar.add(linked.values())
    disputed = [event for event, claim in linked.items() if not calendar.allows(claim)]
    if disputed:
        clashes = calendar.clashes([linked[event] for event in disputed])
        kept = 0
        for bit in sorted(range(len(disputed)), key=lambda bit: clashes[bit].bit_count() / trust[disputed[bit]]):
            if clashes[bit] & kept:
                del linked[disputed[bit]]
            else:
                kept |= 1 << bit
        calendar.clear()
        calendar.add([*corrected, *linked.values()])
    return linked


def _borrowed(placed: list[Event], numbers: Mapping[str, int], order: Order, own: dict[str, Claim]) -> list[Claim]:
    """An undated event that is not still going on lies within the dates of the like events that it overlaps."""
    lasting = {numbers[event.id] for event in placed if event.status == "ongoing"}
    dates = {claim.number: claim for claim in own.values() if claim.number not in lasting}
    claims = []
    for number in range(order.size):
        if number not in dates and number not in lasting:
            lent = [dates[other] for other in order.meeting[number] if other in dates]
            if lent:
                claims.append(Claim(number, min(c.earliest for c in lent), max(c.latest for c in lent)))
    return claims


def _publication(published: str | None) -> tuple[str, str]:
    """The first and last second of the day of publication: a feed's clock time may be in another zone."""
    return (f"{published[:10]}T00:00:00", f"{published[:10]}T23:59:59") if published else (DAWN, DUSK)
