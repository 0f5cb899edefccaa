"""Takes one step of a meaning within the period that the steps before it gave."""

from dataclasses import replace
from datetime import datetime, timedelta

from tkg.times import festivals
from tkg.times.meaning import (
    AnchoredLength,
    Clock,
    Cycle,
    DayPart,
    Easter,
    Holiday,
    Length,
    Lunar,
    Nth,
    Pick,
    Portion,
    Shift,
    SolarTerm,
    Step,
    Steps,
    Whole,
)
from tkg.times.periods import DAY, MONTHS, Period, moved, numbered, period_at

_HOUR = timedelta(hours=1)
_LENGTH_CODES = {"year": "Y", "month": "M", "week": "W", "day": "D", "hour": "H", "minute": "M", "second": "S"}


def length_value(length: Length) -> str:
    """P3D, PT1H30M, PXY."""
    calendar = clock = ""
    for unit, amount in length.amounts:
        fraction = f".{length.milliseconds:03}".rstrip(".0") if unit == "second" else ""
        term = (f"{amount}{fraction}" if length.counted else "X") + _LENGTH_CODES[unit]
        if unit in ("hour", "minute", "second"):
            clock += term
        else:
            calendar += term
    return f"P{calendar}T{clock}" if clock else f"P{calendar}"


def moved_by(instant: datetime, length: Length, sign: int) -> datetime:
    for unit, amount in length.amounts:
        days_off = _weekend_days(instant.weekday(), amount, sign) if length.working and unit == "day" else 0
        instant = moved(instant, unit, sign * (amount + days_off))
    return instant


def _weekend_days(weekday: int, count: int, sign: int) -> int:
    """How many days off are passed on the way to the working day that lies `count` of them away."""
    place = weekday if sign > 0 else (4 - weekday) % 7
    return (min(place, 4) + count) // 5 * 2 - max(place - 4, 0) if count else 0


def narrowed(period: Period, steps: Steps) -> Period:
    previous = None
    for step in steps:
        if isinstance(step, Clock):
            period = _clock(period, step, previous)
        elif not (isinstance(step, Pick) and step.of == "week" and isinstance(previous, Pick)):
            period = _take(period, step)  # In 5月12日星期一 the weekday adds nothing.
        previous = step
    return period


def _take(outer: Period, step: Step) -> Period:
    origin = outer.origin
    match step:
        case Pick():
            return _pick(outer, step)
        case Nth():
            return _nth(outer, step)
        case Lunar():
            return _lunar(outer, step)
        case SolarTerm():
            return period_at(festivals.solar_term(origin.year, step.index), "day")
        case Easter():
            return period_at(festivals.easter(origin.year), "day")
        case Cycle():
            if origin.year % step.length != step.remainder:
                raise ValueError("another year of the cycle")
            # A lunar year runs into the next February.
            return outer.within(outer.start, outer.end + 51 * DAY)
        case Shift():
            return period_at(moved(origin, step.unit, step.count), step.unit)
        case Whole():
            return period_at(origin, step.unit)
        case Holiday():
            return outer.within(outer.start - 4 * DAY, outer.end + 8 * DAY)
        case DayPart():
            day = period_at(origin, "day")
            start, end = day.start + step.first_hour * _HOUR, day.start + step.end_hour * _HOUR
            return Period(f"{day.value}T{step.code}", "part", day.start, start, end, step.mod)
        case Portion():
            return replace(
                outer, start=_third(outer, step.first_third), end=_third(outer, step.end_third), mod=step.mod
            )
        case AnchoredLength():
            end = moved_by(origin, step.length, 1)
            return Period(length_value(step.length), "month", end - DAY, origin, end)
    raise ValueError(f"{step} narrows no period")


def _pick(outer: Period, step: Pick) -> Period:
    origin = outer.origin
    if step.of == "century":
        years = step.index * (10 if step.unit == "decade" else 1)
        return period_at(datetime(max(origin.year // 100 * 100 + years, 1), 1, 1), step.unit)
    if step.of == "year":
        return numbered(origin, step.unit, step.index)
    if step.of == "month" and outer.unit == "day":
        # 今（5）日: the nearest day with that number, if the word alone gives another.
        days = (origin + count * DAY for count in sorted(range(-20, 12), key=abs))
        return period_at(next((day for day in days if day.day == step.index), origin), "day")
    if step.of == "month":
        return period_at(origin.replace(day=step.index), "day")
    return period_at(origin + (step.index - origin.isoweekday()) * DAY, step.unit)


def _nth(outer: Period, step: Nth) -> Period:
    if outer.unit == "day":
        return _day_of_holiday(outer.origin, step.index)
    first, end = outer.origin, moved(outer.origin, outer.unit, 1)
    if step.unit == "week" or step.weekday:
        # As in ISO 8601, a week belongs to the month or year that holds its Thursday.
        weekday = step.weekday or 4
        if step.index > 0:
            found = first + ((weekday - first.isoweekday()) % 7 + 7 * (step.index - 1)) * DAY
        else:
            found = end - ((end.isoweekday() - weekday - 1) % 7 + 1 - 7 * (step.index + 1)) * DAY
    else:
        found = moved(first, step.unit, step.index - 1) if step.index > 0 else moved(end, step.unit, step.index)
    if not first <= found < end:
        raise ValueError("the period has not that many")
    return period_at(found, step.unit)


def _day_of_holiday(festival: datetime, index: int) -> Period:
    """A holiday usually opens with the weekend that is next to its festival; a decree may say otherwise."""
    bridged = 0 if (festival.month, festival.day) == (10, 1) else {7: 1, 1: 2, 2: 2}.get(festival.isoweekday(), 0)
    day = period_at(festival + (index - 1 - bridged) * DAY, "day")
    return day.within(day.start - DAY, day.end + bridged * DAY)


def _lunar(outer: Period, step: Lunar) -> Period:
    year = outer.origin.year
    if step.month is None:
        start, end = festivals.lunar_month_at(outer.origin)
    else:
        start, end = festivals.lunar_month(year, step.month)
        if step.festival and (start + ((step.day or 1) - 1) * DAY).year > year:
            start, end = festivals.lunar_month(year - 1, step.month)
    if step.day is None:
        # No Gregorian value names a lunar month: it takes the month that holds most of it.
        return period_at(start + 15 * DAY, "month").within(start, end)
    day = start + (step.day - 1) * DAY
    if step.day < 0 or day >= end:
        raise ValueError("the lunar month has no such day")
    return period_at(day, "day")


def _third(period: Period, third: int) -> datetime:
    if third in (0, 3):
        return period.end if third else period.start
    if period.unit == "month":
        return period.start + 10 * third * DAY
    if period.unit in MONTHS and period.unit != "season":
        return moved(period.origin, "month", MONTHS[period.unit] * third // 3)
    return period.start + (period.end - period.start).days * third // 3 * DAY


def _hour_within(part: DayPart, hour: int) -> int:
    """The hour of a clock time said with a part of the day, counted from that day's midnight."""
    if hour > 12:
        return hour
    if part.code in ("EV", "NI"):
        return hour + 24 if hour < 5 and part.end_hour >= 24 else hour + 12
    if part.code == "AF":
        return hour % 12 + 12
    if part.code in ("MI", "DT"):
        return hour + 12 if hour < 5 else hour
    return 0 if hour == 12 and part.end_hour < 12 else hour


def _clock(outer: Period, clock: Clock, previous: Step | None) -> Period:
    minute, second = clock.minute or 0, clock.second or 0
    if not (0 <= clock.hour <= 24 and 0 <= minute < 60 and 0 <= second < 60):
        raise ValueError("no such time of day")
    hour = _hour_within(previous, clock.hour) if isinstance(previous, DayPart) else clock.hour
    instant = period_at(outer.origin, "day").start + timedelta(hours=hour, minutes=minute, seconds=second)
    period = period_at(instant, "hour" if clock.minute is None else "minute" if clock.second is None else "second")
    if not clock.about:
        return period
    if clock.minute is None:
        return period.within(period.start - _HOUR / 2, period.end)
    return period.within(period.start - _HOUR / 6, period.end + _HOUR / 6)
