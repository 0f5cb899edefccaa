"""Works out the period that a meaning names, given its reference time."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Literal

from tkg.times.meaning import (
    AnchoredLength,
    Clock,
    Cycle,
    DayPart,
    Lunar,
    Named,
    Nth,
    Offset,
    Pick,
    Portion,
    Shift,
    SolarTerm,
    Step,
    Steps,
    Tense,
    Unit,
    container_of,
)
from tkg.times.periods import DAY, IMPOSSIBLE, MONTHS, SECOND, SECONDS, Period, moved, period_at
from tkg.times.steps import length_value, moved_by, narrowed

Direction = Tense | Literal["onward", "range", "nearest"]
"""Where a missing year, month or day is looked for: by tense from the publication time, or from a time in the text."""

# How much a day ahead of the reference, and a day behind it, counts against a candidate.
_COSTS: dict[Direction, tuple[float, float]] = {
    "past": (100, 1),
    "likely past": (8, 1),
    "over": (8, 1),
    "unmarked": (2.5, 1),
    "likely future": (1, 5),
    "none": (1, 1),
    "future": (1, 100),
    "onward": (1, 2),
    "range": (1, 1e6),
    "nearest": (1, 1),
}
_LOOKING_BACK = ("past", "likely past", "over", "unmarked")
_TURN_OF_YEAR = 35 * DAY
_COST_OF_LEAVING = 1.5
_HALF_DAY = timedelta(hours=12)


@dataclass(frozen=True, slots=True)
class Basis:
    """All that a meaning is resolved against."""

    reference: Period
    direction: Direction = "none"
    until: Steps | None = None
    """The end of the range that the expression opens, since the two choose their year together."""
    now: Period | None = None


def needed_unit(steps: Steps) -> Unit:
    """The unit that a reference must fix for the meaning to have a value."""
    first = steps[0]
    match first:
        case Shift(unit="second") | Offset() if _unit(first) not in MONTHS:
            return "day"
        case Shift() | Nth() | Offset():
            return _unit(first)
    return container_of(first) or "year"


def _unit(step: Shift | Nth | Offset) -> Unit:
    return step.length.amounts[-1][0] if isinstance(step, Offset) else step.unit


def explicit(steps: Steps) -> Period | None:
    """The period of a meaning that starts with its year; None if there is no such date."""
    first = steps[0]
    assert isinstance(first, Named)
    try:
        year = max(first.year, 1) if first.unit != "year" and first.year == 0 else first.year
        return narrowed(period_at(datetime(year, 1, 1), first.unit), steps[1:])
    except IMPOSSIBLE:
        return None


def resolve(steps: Steps, basis: Basis) -> Period | None:
    """The period that a meaning names; None if there is no such date."""
    first, reference = steps[0], basis.reference
    try:
        match first:
            case Named():
                return explicit(steps)
            case Shift(unit="second"):
                return reference
            case Shift():
                return _shifted(steps, first, reference)
            case Nth():
                start = period_at(moved(reference.origin, first.unit, first.index - 1), first.unit)
                return narrowed(start, steps[1:])
            case Offset():
                return narrowed(_offset(first, reference), steps[1:])
            case AnchoredLength(side="past" | "future"):
                return _anchored_length(first, reference)
            case DayPart() | Clock():
                return _time_of_day(steps, basis)
        return _nearest(steps, basis)
    except IMPOSSIBLE:
        return None


def resolve_loosely(steps: Steps, basis: Basis, doubt: str = "") -> Period | None:
    """Resolve against a reference that is vague or too coarse, by trying both of its ends.

    Where the two agree there is a value. Where they do not there are bounds alone, and the value is `doubt`.
    """
    ends = (basis.reference.start, basis.reference.end - SECOND)
    try:
        first, last = (resolve(steps, replace(basis, reference=period_at(end, "day"))) for end in ends)
    except IMPOSSIBLE:
        return None
    if first is None or last is None:
        return None
    return first if first.value == last.value else replace(first, value=doubt, end=max(first.end, last.end))


def _shifted(steps: Steps, shift: Shift, reference: Period) -> Period:
    period = narrowed(period_at(moved(reference.origin, shift.unit, shift.count), shift.unit), steps[1:])
    if shift == Shift("year", 0) and period.value.endswith("WI") and reference.origin.month <= 2:
        # 今年冬天, said in January, is the winter under way.
        return narrowed(period_at(moved(reference.origin, "year", -1), "year"), steps[1:])
    return period


def same_period(year: Period, period: Period) -> Period | None:
    """A period moved into another year: the 同期 of 去年同期."""
    years = year.origin.year - period.origin.year
    try:
        start, end = moved(period.start, "year", years), moved(period.end, "year", years)
        if period.value.startswith("P"):
            units: dict[int, Unit] = {1: "month", 3: "quarter", 6: "half"}
            return period_at(start, units.get(period.origin.month, "year")).within(start, end)
        unit = "day" if period.fixes("day") else period.unit
        return period_at(moved(period.origin, "year", years), unit)
    except IMPOSSIBLE:
        return None


def _offset(offset: Offset, reference: Period) -> Period:
    length, sign, unit = offset.length, offset.sign, _unit(offset)
    start, last = moved_by(reference.start, length, sign), moved_by(reference.end - SECOND, length, sign)
    if not length.counted:
        start, last = min(start, reference.start), max(last, reference.end - SECOND)
        return period_at(reference.origin, "day").within(start, last + SECOND)
    if unit in MONTHS or SECONDS[unit] >= SECONDS["day"]:
        period = period_at(moved_by(reference.origin, length, sign), unit if unit in MONTHS else "day")
    elif reference.fixes("hour"):
        exact: Unit = "second" if unit == "second" else "minute"
        period = period_at(moved_by(reference.origin, length, sign), exact)
        period = period.within(min(period.start, start), max(period.end, last + SECOND))
    else:
        # Hours after a day or an evening give no clock time.
        middle = start + (last - start) / 2
        period = period_at(middle, "day")
        if reference.unit == "part" and reference.start <= middle < reference.end:
            period = reference
        period = period.within(start, last + SECOND)
    if length.about:
        slack = max(abs(start - reference.start) / 4, moved(start, length.amounts[0][0], 1) - start) // SECOND * SECOND
        return period.within(period.start - slack, period.end + slack)
    return period


def _anchored_length(anchored: AnchoredLength, reference: Period) -> Period:
    unit = anchored.length.amounts[-1][0]
    whole: Unit = unit if unit in MONTHS else "day"
    here = reference if reference.fixes("hour") and whole == "day" and unit not in ("day", "week") else None
    here = here or period_at(reference.origin, "day")
    if anchored.side == "past":
        start, end = moved_by(here.start, anchored.length, -1), here.end
        start = start if here.fixes("hour") else period_at(start, whole).start
    else:
        start, end = here.start, moved_by(here.end - SECOND, anchored.length, 1)
        end = end + SECOND if here.fixes("hour") else period_at(end, whole).end
    return Period(length_value(anchored.length), whole, reference.origin, start, end)


def _time_of_day(steps: Steps, basis: Basis) -> Period:
    """A time of day goes on from the one before it: into the afternoon, or past midnight."""
    reference, first = basis.reference, steps[0]
    day = period_at(reference.origin, "day")
    period = narrowed(day, steps)
    unwritten = basis.now and period.start >= period_at(basis.now.origin, "day").end > day.start
    if unwritten and basis.direction not in ("future", "likely future", "range", "none") and period.fixes("hour"):
        # The midnight that a report tells of is the one that opened its day.
        return narrowed(period_at(day.start - DAY, "day"), steps)
    if basis.direction == "nearest" and reference.fixes("hour"):
        # One moment in two zones may fall on two days.
        days = (narrowed(period_at(day.start + count * DAY, "day"), steps) for count in (0, -1, 1))
        return min(days, key=lambda other: abs(other.start - reference.start))
    if basis.direction not in ("onward", "range") or not reference.fixes("part"):
        return period
    slack = timedelta() if basis.direction == "range" else timedelta(hours=2)
    if period.end > reference.start - slack:
        return period
    if isinstance(first, Clock) and 0 < first.hour <= 12:
        later = narrowed(day, (replace(first, hour=first.hour + 12), *steps[1:]))
        if reference.start - slack < later.end and (
            basis.direction == "range" or later.start - reference.end < _HALF_DAY / 3
        ):
            return later
    following = narrowed(period_at(day.end, "day"), steps)
    overnight = following.start - reference.end <= _HALF_DAY and not (basis.now and following.start >= basis.now.end)
    return following if basis.direction == "range" or overnight else period


def _nearest(steps: Steps, basis: Basis) -> Period | None:
    """Supply the missing year, month or week: of those in which the date exists, the one that costs least."""
    first, reference = steps[0], basis.reference
    container = container_of(first)
    if container is None:
        return None
    if container == "week" and basis.direction == "none":
        return narrowed(period_at(reference.origin, "week"), steps)
    if isinstance(first, Lunar) and first.month is None:
        outers = [period_at(reference.origin + days * DAY, "day") for days in (-29, 0, 29)]
        candidates = [period for outer in outers if (period := _tried(outer, steps))]
    else:
        candidates = list(_candidates(steps, container, reference.origin))
    direction: Direction = basis.direction
    if container == "century" and direction not in ("range", "future", "likely future"):
        direction = "past"
    if isinstance(first, Cycle):
        direction = "nearest"
    if isinstance(first, Lunar | SolarTerm) and direction == "past":
        direction = "likely past"  # News talks of a festival for weeks before it.
    if container == "year" and not isinstance(first, Cycle):
        candidates = [period for period in candidates if _may_leave_the_year(period, first, basis)] or candidates
    return min(candidates, key=lambda period: _cost(period, basis, direction, container), default=None)


def _may_leave_the_year(period: Period, first: Step, basis: Basis) -> bool:
    """Writers name the year when they leave it, unless the tense shows the way or the turn of the year is near."""
    now = basis.reference.origin
    if period.origin.year == now.year:
        return True
    if basis.direction == "none":
        return period.start - _TURN_OF_YEAR < now < period.end + _TURN_OF_YEAR
    long = isinstance(first, Portion) or (isinstance(first, Pick) and first.unit in ("half", "quarter"))
    if period.origin < now and basis.direction == "unmarked" and not long and isinstance(first, Pick):
        return now < period.end + 5 * _TURN_OF_YEAR
    if period.origin < now:
        late_quarter = isinstance(first, Pick) and first.unit == "quarter" and first.index > 2
        return not long or (late_quarter and basis.direction in _LOOKING_BACK) or now < period.end + 3 * _TURN_OF_YEAR
    onward = basis.direction in ("future", "likely future", "range", "onward", "nearest")
    return onward or (not long and period.start < now + 2 * _TURN_OF_YEAR)


@lru_cache(maxsize=256)
def _candidates(steps: Steps, container: Unit, origin: datetime) -> tuple[Period, ...]:
    """The nearest occurrence on each side. 2月29日, a leap month and 龙年 may be years away."""
    first = steps[0]
    reach = first.length if isinstance(first, Cycle) else 2 if container != "year" else 8 if _rare(steps) else 1
    found = []
    for counts in ((0,), range(-1, -reach - 2, -1), range(1, reach + 1)):
        for count in counts:
            try:
                outer = period_at(moved(origin, container, count), container)
            except IMPOSSIBLE:
                break
            if period := _tried(outer, steps):
                found.append(period)
                if count >= 0 or period.start <= origin:
                    break
    return tuple(found)


def _rare(steps: Steps) -> bool:
    first = steps[0]
    if isinstance(first, Lunar):
        return (first.month or 0) < 0 or first.day == 30
    return Pick("day", 29, "month") in steps


def _tried(outer: Period, steps: Steps) -> Period | None:
    try:
        return narrowed(outer, steps)
    except IMPOSSIBLE:
        return None


def _cost(period: Period, basis: Basis, direction: Direction, container: Unit) -> tuple[float, float]:
    reference = basis.reference
    if reference.fixes("part"):
        reference = period_at(reference.origin, "day")
    last = (basis.until and resolve(basis.until, Basis(period, "range"))) or period
    period, last = (period_at(one.origin, "day") if one.fixes("part") else one for one in (period, last))
    ahead_cost, behind_cost = _COSTS[direction]
    if direction == "over" and last.unit in ("half", "quarter", "month"):
        ahead = last.end - reference.end
    else:
        # What is told as past has started in full; otherwise it is enough that a range reaches the reference.
        ahead = (last if direction.endswith("past") else period).start - reference.end + DAY
    behind = reference.start - last.end + DAY
    if direction in ("past", "future") and container != "week":
        # The writer's zone may be a day off the story's, which is likelier than a date a month or a year away.
        ahead, behind = (gap / 100 if gap <= DAY else gap for gap in (ahead, behind))
    # Writers say "last month" or "last week" when they leave this one, unless the other has only just ended.
    leaves = direction == "unmarked" and container in ("month", "week")
    leaves = leaves and period_at(period.origin, container).origin != period_at(reference.origin, container).origin
    cost = max(ahead / DAY * ahead_cost, behind / DAY * behind_cost, 0) * (_COST_OF_LEAVING if leaves else 1)
    return cost, abs((period.origin - reference.origin) / DAY)
