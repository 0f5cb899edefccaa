"""Days that the Gregorian calendar does not fix: lunar dates, solar terms and Easter."""

from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

_JULIAN_DAY_OF_ORDINAL_ZERO = 1_721_425


@lru_cache(maxsize=512)
def _lunar_year(year: int) -> Any:
    # The library takes a tenth of a second to import, and few texts need it.
    from lunar_python import LunarYear

    if not 1 < year < 9999:
        raise ValueError(f"no lunar calendar for the year {year}")
    return LunarYear(year)


def _day(julian_day: float) -> datetime:
    return datetime.fromordinal(int(julian_day + 0.5) - _JULIAN_DAY_OF_ORDINAL_ZERO)


def lunar_month(year: int, month: int) -> tuple[datetime, datetime]:
    """The first day of a lunar month and of the one after it. A leap month is negative."""
    found = _lunar_year(year).getMonth(month)
    if found is None:
        raise ValueError(f"the lunar year {year} has no month {month}")
    start = _day(found.getFirstJulianDay())
    return start, start + timedelta(days=found.getDayCount())


def lunar_month_at(instant: datetime) -> tuple[datetime, datetime]:
    for month in _lunar_year(instant.year).getMonths():
        start = _day(month.getFirstJulianDay())
        if instant < (end := start + timedelta(days=month.getDayCount())):
            return start, end
    raise ValueError(f"no lunar month holds {instant}")


def solar_term(year: int, index: int) -> datetime:
    # The library's list starts two terms before 小寒.
    return _day(_lunar_year(year).getJieQiJulianDays()[index + 2])


def easter(year: int) -> datetime:
    """Western Easter Sunday: the first Sunday after the paschal full moon."""
    golden, century = year % 19, year // 100
    days = (century - century // 4 - (8 * century + 13) // 25 + 19 * golden + 15) % 30
    if days == 29 or (days == 28 and golden > 10):
        days -= 1
    full_moon = datetime(year, 3, 21) + timedelta(days=days)
    return full_moon + timedelta(days=7 - full_moon.isoweekday() % 7)
