"""Texts with no publication time. A dateline, such as 新华社北京5月12日电, may give their day."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from tkg.records import PUBLISHED, Time
from tkg.times.meaning import Expression, Named, Pick
from tkg.times.mentions import ParsedText
from tkg.times.periods import DAY, Period, period_at
from tkg.times.resolver import Basis, explicit, resolve

_STAND_IN_YEARS = (2203, 2404, 2608)
"""A common year and two leap years, with different weekdays: what comes out alike in all does not rest on the year."""
_RECENT = 7 * DAY


def read(parsed: ParsedText, times: Callable[[Period | None], list[Time]]) -> list[Time]:
    """The times of the text, given the function that reads them for a time of writing."""
    expressions = [mention.expression for mention in parsed.mentions]
    index = next((i for i, mention in enumerate(parsed.mentions) if mention.dateline), None)
    if index is None:
        return times(None)
    steps = expressions[index].steps
    if isinstance(steps[0], Named):
        return _anchored_on(f"t{index + 1}", times(explicit(steps)))
    if not isinstance(steps[0], Pick) or steps[0].of != "year":
        return times(None)
    if day := _day_from_full_dates(expressions[index], expressions):
        return _anchored_on(f"t{index + 1}", times(day))
    days = [day for year in _STAND_IN_YEARS if (day := explicit((Named("year", year), *steps)))]
    if not days:
        return times(None)
    trials = zip(times(None), *(_anchored_on(f"t{index + 1}", times(day)) for day in days), strict=True)
    return [certain if certain.earliest else _without_year(certain, tried) for certain, *tried in trials]


def _day_from_full_dates(dateline: Expression, expressions: Sequence[Expression]) -> Period | None:
    """A full date in the week before the dateline's day gives its year."""
    for expression in expressions:
        full = explicit(expression.steps) if isinstance(expression.steps[0], Named) else None
        if full and full.fixes("day"):
            told = period_at(full.origin, "day")
            day = resolve(dateline.steps, Basis(told, "range"))
            if day and day.start - told.start <= _RECENT:
                return day
    return None


def _anchored_on(dateline: str, times: list[Time]) -> list[Time]:
    return [
        replace(time, anchor=None if time.id == dateline else dateline) if time.anchor == PUBLISHED else time
        for time in times
    ]


def _without_year(certain: Time, tried: Sequence[Time]) -> Time:
    rests = {time.value[4:] if time.value and time.value[:4].isdigit() else "" for time in tried}
    rest = rests.pop()
    if rests or not rest or certain.value:
        return certain
    return replace(tried[0], value=f"XXXX{rest}", earliest=None, latest=None)
