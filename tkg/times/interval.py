"""The interval between two instants, which is how every stage holds the bounds of a date."""

from datetime import date
from functools import lru_cache
from typing import NamedTuple, Protocol

MIN_TIME, MAX_TIME = "", "~"
"""The open ends of an interval: as strings, they sort before and after every instant."""

_DAY = len("2008-05-12")


class Bounded(Protocol):
    """A time, an event, a date correction or a period."""

    @property
    def earliest(self) -> str | None: ...

    @property
    def latest(self) -> str | None: ...


class Interval(NamedTuple):
    """From the first second to the last, both included, as in `2008-05-12T23:59:59`."""

    earliest: str = MIN_TIME
    latest: str = MAX_TIME

    @classmethod
    def of(cls, dated: Bounded) -> "Interval":
        return cls(dated.earliest or MIN_TIME, dated.latest or MAX_TIME)

    @classmethod
    def covering(cls, instant: str) -> "Interval":
        """The whole day, minute or second that an ISO string such as a publication time names."""
        known = len(instant)
        return cls(instant + "0000-00-00T00:00:00"[known:], instant + "0000-00-00T23:59:59"[known:])

    @property
    def bounds(self) -> tuple[str | None, str | None]:
        """`earliest` and `latest` as records hold them, with None for an open end."""
        return self.earliest or None, None if self.latest == MAX_TIME else self.latest

    @property
    def day(self) -> str | None:
        """The day that holds the whole interval, if there is one."""
        return self.earliest[:_DAY] if self.earliest[:_DAY] == self.latest[:_DAY] else None

    def is_before(self, other: "Interval") -> bool:
        return self.latest < other.earliest

    def overlaps(self, other: "Interval") -> bool:
        return self.earliest <= other.latest and other.earliest <= self.latest

    def contains(self, other: "Interval") -> bool:
        return self.earliest <= other.earliest and other.latest <= self.latest

    def intersection(self, other: "Interval") -> "Interval | None":
        if not self.overlaps(other):
            return None
        return Interval(max(self.earliest, other.earliest), min(self.latest, other.latest))


@lru_cache(maxsize=20_000)
def day_number(instant: str) -> int:
    """The ordinal of an instant's day, in which 0001-01-01 is 1."""
    return date.fromisoformat(instant[:_DAY]).toordinal()


def days_between(first: str | None, second: str | None) -> int:
    """How many calendar days the second instant lies after the first; 0 if either is missing."""
    return day_number(second) - day_number(first) if first and second else 0
