"""Builds the `Time` record, with its TIMEX3 type and value, from an expression and its period; and the reverse."""

from dataclasses import replace
from datetime import datetime

from tkg.records import Reference, Time, TimeType
from tkg.times.meaning import (
    AnchoredLength,
    Clock,
    DayPart,
    Era,
    Every,
    Expression,
    Length,
    Named,
    Offset,
    Pick,
    Portion,
    Steps,
    Vague,
)
from tkg.times.periods import SECOND, Period, from_value
from tkg.times.resolver import explicit
from tkg.times.steps import length_value


def standalone(steps: Steps) -> tuple[Reference, Period | None]:
    """The reference and the period of a meaning that needs no other time."""
    first = steps[0]
    if isinstance(first, Named):
        return ("none" if isinstance(steps[-1], AnchoredLength) else "explicit"), explicit(steps)
    if isinstance(first, Era) and first.last > 0:
        start = datetime(max(first.first, 1), 1, 1)
        return "explicit", Period("PAST_REF", "century", start, start, datetime(first.last + 1, 1, 1))
    return ("explicit" if isinstance(first, Era) else "none"), None


def _fixed_value(expression: Expression, reference: Reference, period: Period | None) -> str | None:
    """The value of an expression that its period does not give: a length, a vague time, a year before our era."""
    first, last = expression.steps[0], expression.steps[-1]
    if isinstance(first, Every):
        return length_value(first.length)
    if isinstance(last, Length | AnchoredLength):
        return length_value(last if isinstance(last, Length) else last.length)
    if isinstance(first, Vague):
        return period.value if period and period.value[:1].isdigit() else first.value
    if isinstance(first, Era):
        return "PAST_REF"
    if isinstance(first, Offset) and first.length.amounts[0][0] not in ("hour", "minute", "second"):
        unit, amount = first.length.amounts[0]
        distant = unit == "year" and (amount >= 1000 or (first.length.about and amount >= 20))
        if distant or not first.length.counted:
            return "PAST_REF" if first.sign < 0 else "FUTURE_REF"
    if isinstance(first, Named) and first.year < 0 and reference == "explicit":
        return _before_common_era(first, expression.steps[1:])
    return None


def _before_common_era(named: Named, rest: Steps) -> str | None:
    if named.unit == "century":
        return f"BC{-named.year // 100 - 1:02}"
    # A leap year of our era checks the month and the day.
    period = explicit((Named("year", 2000), *(step for step in rest if isinstance(step, Pick))))
    return f"BC{-named.year:04}{period.value[4:]}" if period else None


def _type(steps: Steps, period: Period | None) -> TimeType:
    if isinstance(steps[0], Every):
        return "SET"
    if isinstance(steps[-1], Length | AnchoredLength):
        return "DURATION"
    timed = isinstance(steps[-1], Clock | DayPart) or (period is not None and "T" in period.value[10:11])
    return "TIME" if timed else "DATE"


def record(
    name: str, text: str, expression: Expression, reference: Reference, period: Period | None, anchor: str | None
) -> Time:
    steps = expression.steps
    value = _fixed_value(expression, reference, period) or (period and period.value) or None
    mod = period.mod if period else steps[-1].mod if value and isinstance(steps[-1], Portion) else None
    return Time(
        name,
        expression.start,
        expression.end,
        text[expression.start : expression.end],
        _type(steps, period),
        value,
        mod if value and not isinstance(steps[0], Every) else None,
        reference,
        period.earliest if period and period.start > datetime.min else None,
        period.latest if period else None,
        anchor if period else None,
    )


def period_of(time: Time) -> Period | None:
    """The period of a time that has a calendar value."""
    if not (time.value and time.earliest and time.latest):
        return None
    period = from_value(time.value)
    if period is None and (day := from_value(time.value[:10])) and day.unit == "day":
        period = replace(day, value=time.value, unit="part")
    start, last = datetime.fromisoformat(time.earliest), datetime.fromisoformat(time.latest)
    return period and replace(period, start=start, end=last + SECOND, mod=time.mod)
