"""Dates that stand alone: a period as a user types it, and a time stamp as a publisher writes it."""

from dataclasses import replace
from datetime import date, datetime, timedelta, timezone

from tkg.times.periods import Period, from_value, period_at, publication_period
from tkg.zh.timex import phrases

_LONGEST = 80
_CHINA = timezone(timedelta(hours=8))
_STAMP_CENTURY = period_at(datetime(2068, 12, 31), "day")
"""A two-digit year is the last such year up to this one, as in POSIX."""


def read_period(text: str, now: str | date | None = None) -> Period | None:
    """The period that the whole of a text names, or None: 2008-05, 2008/2010, 去年春节, 5月1日至3日, 近三年.

    A relative period needs `now`. The value of a range is its two ends with a slash between them.
    """
    text = text.strip()
    if not text or len(text) > _LONGEST:
        return None
    if period := from_value(text):
        return period
    ends = phrases.RANGE.fullmatch(text)
    if ends and (first := from_value(ends[1])) and (last := from_value(ends[2])):
        return _range(first, last)
    return _read_chinese(text, None if now is None else publication_period(now))


def read_stamp(text: str) -> date | datetime | None:
    """The day or the clock time that a Chinese time stamp gives, such as 发布时间：2022年4月19日（周二）晚上9点半.

    None unless the whole text is one date with its year. The result has a zone only if the text names China's.
    """
    from tkg.times.meaning import Named, Pick
    from tkg.times.resolver import Basis, resolve
    from tkg.zh.script import fold
    from tkg.zh.timex.parser import parse

    text, in_china = phrases.bare_stamp(fold(text[: _LONGEST + 1]))
    expressions = parse(text)
    if len(expressions) != 1 or (expressions[0].start, expressions[0].end) != (0, len(text)) or expressions[0].modifier:
        return None
    steps = expressions[0].steps
    if not (isinstance(steps[0], Named) or (isinstance(steps[0], Pick) and steps[0].of == "century")):
        return None
    period = resolve(steps, Basis(_STAMP_CENTURY, "past"))
    if period is None or not period.fixes("day"):
        return None
    return period.origin.replace(tzinfo=_CHINA if in_china else None) if period.fixes("hour") else period.origin.date()


def _range(first: Period, last: Period) -> Period | None:
    if last.end <= first.start:
        return None
    return replace(first, value=f"{first.value}/{last.value}", end=last.end, mod=None)


def _read_chinese(text: str, now: Period | None) -> Period | None:
    # An ISO date, which is what most queries give, loads no grammar.
    from tkg.times.classifier import shipped
    from tkg.times.mentions import ParsedText
    from tkg.times.normalizer import read_mentions

    filler = phrases.OPENING.match(text)
    # A question about news looks back: 12月 asked in March is last December.
    parsed = ParsedText(text[filler.end() if filler else 0 :], tense_alone="unmarked")
    mentions = parsed.mentions
    if (
        not mentions
        or mentions[0].expression.start > 0
        or not phrases.CLOSING.fullmatch(parsed.text, mentions[-1].expression.end)
    ):
        return None
    if len(mentions) > 2 or (len(mentions) == 2 and mentions[1].tie != "range"):
        return None
    periods = [reading.period for reading in read_mentions(parsed, now, shipped())]
    first, last = periods[0], periods[-1]
    if first is None or last is None or not first.value:
        return None
    period = first if first is last else _range(first, last)
    return _range(period, now) if period and now and text.endswith(phrases.SINCE) else period
