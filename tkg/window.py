"""Which pairs of events are scored, closed and stored."""

from collections.abc import Iterator

ALL_PAIRS_UP_TO = 100
"""A document with no more events than this has every pair ordered."""

WINDOW = 30
"""In a longer document, an event is paired with this many that follow it, so cost grows with length alone."""


def reach(events: int) -> int:
    """How far apart, counted in events, the two of a pair may be."""
    return events if events <= ALL_PAIRS_UP_TO else WINDOW


def pairs(events: int) -> Iterator[tuple[int, int]]:
    """The positions of the pairs, in the order in which candidates are kept."""
    ahead = reach(events)
    for first in range(events):
        for second in range(first + 1, min(events, first + ahead + 1)):
            yield first, second
