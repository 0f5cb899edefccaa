"""Periods of the Gregorian calendar and their TIMEX3 values.

What would be impossible, or would leave the years 1 to 9999, raises one of `IMPOSSIBLE`.
"""

import re
from calendar import monthrange
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import lru_cache

from tkg.errors import UsageError
from tkg.records import Mod
from tkg.times.meaning import Unit

IMPOSSIBLE = (ValueError, OverflowError)
SECOND, DAY = timedelta(seconds=1), timedelta(days=1)
MONTHS: dict[Unit, int] = {"century": 1200, "decade": 120, "year": 12, "half": 6, "season": 3, "quarter": 3, "month": 1}
SECONDS: dict[Unit, int] = {"week": 604_800, "weekend": 604_800, "day": 86_400, "hour": 3600, "minute": 60, "second": 1}
SEASONS = ("SP", "SU", "FA", "WI")

_FINENESS: dict[Unit, int] = {
    "century": 0, "decade": 1, "year": 2, "half": 3, "season": 4, "quarter": 4, "month": 5, "week": 6, "weekend": 6,
    "day": 7, "part": 8, "hour": 9, "minute": 10, "second": 11,
}  # fmt: skip
_VALUE = re.compile(
    r"(?P<year>[0-9]{4})(?:-(?:(?P<kind>[QHW])(?P<index>[0-9]{1,2})(?P<weekend>-WE)?|(?P<season>SP|SU|FA|WI)"
    r"|(?P<month>[0-9]{2})(?:-(?P<day>[0-9]{2})"
    r"(?:[T ](?P<hour>[0-9]{2}):(?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2}))?)?)?))?"
)


@dataclass(frozen=True, slots=True)
class Period:
    """A stretch of wall-clock time, with the TIMEX3 value that names it."""

    value: str
    unit: Unit
    origin: datetime
    """The instant that the value names. The bounds may be narrower (年底) or wider (3时左右)."""
    start: datetime
    end: datetime
    """The first instant after the period."""
    mod: Mod | None = None

    @property
    def earliest(self) -> str:
        return self.start.isoformat(timespec="seconds")

    @property
    def latest(self) -> str:
        return (self.end - SECOND).isoformat(timespec="seconds")

    def fixes(self, unit: Unit) -> bool:
        """Whether the period is fine enough to say which year, month or day it is."""
        return _FINENESS[self.unit] >= _FINENESS[unit]

    def within(self, start: datetime, end: datetime) -> "Period":
        return replace(self, start=start, end=end)


def moved(instant: datetime, unit: Unit, count: int) -> datetime:
    """A month that is too short for the day gives its last one."""
    if unit not in MONTHS:
        return instant + timedelta(seconds=SECONDS[unit] * count)
    year, month = divmod(instant.year * 12 + instant.month - 1 + MONTHS[unit] * count, 12)
    return instant.replace(year=year, month=month + 1, day=min(instant.day, monthrange(year, month + 1)[1]))


@lru_cache(maxsize=4096)
def period_at(instant: datetime, unit: Unit) -> Period:
    """The period of a unit that holds an instant."""
    if unit in MONTHS:
        return _of_months(instant, unit)
    if unit in ("hour", "minute", "second"):
        start = instant.replace(
            minute=0 if unit == "hour" else instant.minute, second=instant.second if unit == "second" else 0
        )
        value = start.isoformat(timespec="seconds" if unit == "second" else "minutes")
        return Period(value, unit, start, start, moved(start, unit, 1))
    start = datetime(instant.year, instant.month, instant.day)
    if unit in ("day", "part"):
        return Period(start.date().isoformat(), "day", start, start, start + DAY)
    year, week, weekday = start.isocalendar()
    monday, value = start - (weekday - 1) * DAY, f"{year:04}-W{week:02}"
    if unit == "weekend":
        return Period(f"{value}-WE", unit, monday + 5 * DAY, monday + 5 * DAY, monday + 7 * DAY)
    return Period(value, unit, monday, monday, monday + 7 * DAY)


def _of_months(instant: datetime, unit: Unit) -> Period:
    size, lag = MONTHS[unit], 2 if unit == "season" else 0
    first = (instant.year * 12 + instant.month - 1 - lag) // size * size + lag
    year, month = divmod(first, 12)
    start = datetime(max(year, 1), month + 1, 1)
    end = datetime((first + size) // 12, (first + size) % 12 + 1, 1)
    digits = f"{year:04}"
    if unit == "season":
        # From its first solar term to the next solstice or equinox, so that every reckoning of seasons fits.
        return Period(f"{digits}-{SEASONS[month // 3]}", unit, start, start - 26 * DAY, end + 22 * DAY)
    values = {
        "century": digits[:2],
        "decade": digits[:3],
        "year": digits,
        "half": f"{digits}-H{month // 6 + 1}",
        "quarter": f"{digits}-Q{month // 3 + 1}",
        "month": f"{digits}-{month + 1:02}",
    }
    return Period(values[unit], unit, start, start, end)


def numbered(outer: datetime, unit: Unit, index: int) -> Period:
    """Half, quarter, season or month number `index` of the year that holds `outer`."""
    month = (index - 1) * MONTHS[unit] + (3 if unit == "season" else 1)
    return period_at(datetime(outer.year, month, 1), unit)


def from_value(value: str) -> Period | None:
    """The period that an ISO 8601 or TIMEX3 value names, such as 2008-05, 2008-Q2 or 2008-05-12T14:28."""
    match = _VALUE.fullmatch(value)
    if match is None:
        return None
    try:
        year = datetime(int(match["year"]), 1, 1)
        if match["season"]:
            return numbered(year, "season", SEASONS.index(match["season"]) + 1)
        if match["kind"] == "W":
            monday = datetime.fromisocalendar(year.year, int(match["index"]), 1)
            return period_at(monday, "weekend" if match["weekend"] else "week")
        if match["kind"]:
            return numbered(year, "quarter" if match["kind"] == "Q" else "half", int(match["index"]))
        units: tuple[Unit, ...] = ("year", "month", "day", "hour", "minute", "second")
        month, day = (int(match[unit] or 1) for unit in units[1:3])
        hour, minute, second = (int(match[unit] or 0) for unit in units[3:])
        finest = [unit for unit in units if match[unit]][-1]
        return period_at(datetime(year.year, month, day, hour, minute, second), finest)
    except IMPOSSIBLE:
        return None


def publication_period(published: str | date) -> Period:
    """A day, or a minute or second of one. A zone is dropped: values are wall-clock times."""
    text = published.isoformat() if isinstance(published, date) else published
    try:
        instant = datetime.fromisoformat(text).replace(tzinfo=None)
        return period_at(instant, "day" if len(text) <= 10 else "second" if instant.second else "minute")
    except (TypeError, *IMPOSSIBLE) as error:
        raise UsageError(f"{published!r} is not a date such as 2021-03-15 or 2021-03-15T20:00") from error
