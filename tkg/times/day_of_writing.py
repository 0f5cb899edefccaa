"""The day from which "today" counts, where the text gives another than that of its publication."""

from tkg.times.meaning import Clock, DayPart, Pick, Shift, Steps
from tkg.times.mentions import Mention, ParsedText
from tkg.times.periods import DAY, Period, period_at
from tkg.times.reference_table import Entry
from tkg.times.resolver import Basis, resolve

_LATE = 4 * DAY
"""An article that is published this long after its dateline is a reprint."""
_REPRINTED = 60 * DAY
"""A "today" that is glossed with a date further off than this is an anniversary."""


def only_dateline(parsed: ParsedText, published: Period) -> Entry | None:
    """The article's one dateline, if it is of the days before the publication. It holds from the first word."""
    datelines = [mention for mention in parsed.mentions if mention.dateline]
    day = resolve(datelines[0].expression.steps, Basis(published, "likely past")) if len(datelines) == 1 else None
    return Entry(day, datelines[0], dateline=True) if day and DAY <= published.origin - day.origin < _LATE else None


def day_shown_by(parsed: ParsedText, mention: Mention, period: Period, now: Period | None) -> Period | None:
    """The day of writing that a dateline gives, or a word such as "yesterday" with its date beside it."""
    if mention.dateline:
        return period
    first, *rest = mention.expression.steps
    if not (isinstance(first, Shift) and first.unit == "day" and first.leaning == "now") or mention.quoted_from:
        return None
    numbered = any(isinstance(step, Pick) for step in rest) or parsed.bracketed_gloss(mention)
    if not numbered or not now or not period.fixes("day") or any(isinstance(step, Clock) for step in rest):
        return None
    near = abs(period.origin - now.origin) <= _REPRINTED
    return period_at(period.origin - first.count * DAY, "day") if near else None


def as_glossed(parsed: ParsedText, mention: Mention, period: Period, now: Period | None) -> Period | None:
    """In 今天（6月29日） and 周五（2月23日）, the date in brackets decides the day."""
    steps, gloss = mention.expression.steps, parsed.bracketed_gloss(mention)
    if gloss is None or _weekday(gloss.steps[:1]) or not period.fixes("day"):
        return period
    day_steps = tuple(step for step in steps if not isinstance(step, DayPart | Clock))
    weekday = _weekday(day_steps)
    if not (weekday or (len(day_steps) == 1 and isinstance(day_steps[0], Shift))):
        return period
    for reference in (period, now) if weekday and now else (period,):
        day = resolve(gloss.steps, Basis(reference, "nearest"))
        if day and day.unit == "day" and weekday in (None, day.origin.isoweekday()):
            return resolve((Shift("day", 0), *steps[len(day_steps) :]), Basis(day))
    return period


def _weekday(steps: Steps) -> int | None:
    match steps:
        case (*_, Pick(unit="day", of="week", index=index)):
            return index
    return None
