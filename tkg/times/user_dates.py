"""Dates, periods and ranges as a user types them."""

import re
from dataclasses import replace
from datetime import date

from tkg.times.periods import Period, from_value, publication_period

_LONGEST = 80
_ISO_RANGE = re.compile(r"(.+?) ?(?:/|\.\.|~|～|至|到| - | to ) ?(.+)")
_FILLER = re.compile(r"(?:从|自|在|于)?\s*")
_CLOSER = re.compile(r"\s*(?:期间|之间|为止|间|内|里|以来|那天)?")


def read_period(text: str, now: str | date | None = None) -> Period | None:
    """The period that the whole of a text names, or None: 2008-05, 2008/2010, 去年春节, 5月1日至3日, 近三年.

    A relative period needs `now`. The value of a range is its two ends with a slash between them.
    """
    text = text.strip()
    if not text or len(text) > _LONGEST:
        return None
    if period := from_value(text):
        return period
    ends = _ISO_RANGE.fullmatch(text)
    if ends and (first := from_value(ends[1])) and (last := from_value(ends[2])):
        return _range(first, last)
    return _read_chinese(text, None if now is None else publication_period(now))


def _range(first: Period, last: Period) -> Period | None:
    if last.end <= first.start:
        return None
    return replace(first, value=f"{first.value}/{last.value}", end=last.end, mod=None)


def _read_chinese(text: str, now: Period | None) -> Period | None:
    # An ISO date, which is what most queries give, loads no grammar.
    from tkg.times.classifier import shipped
    from tkg.times.normalizer import read_story
    from tkg.times.story import Story

    filler = _FILLER.match(text)
    # A question about news looks back: 12月 asked in March is last December.
    story = Story(text[filler.end() if filler else 0 :], tense_alone="unmarked")
    mentions = story.mentions
    if (
        not mentions
        or mentions[0].expression.start > 0
        or not _CLOSER.fullmatch(story.text, mentions[-1].expression.end)
    ):
        return None
    if len(mentions) > 2 or (len(mentions) == 2 and mentions[1].tie != "range"):
        return None
    periods = [reading.period for reading in read_story(story, now, shipped())]
    first, last = periods[0], periods[-1]
    if first is None or last is None or not first.value:
        return None
    period = first if first is last else _range(first, last)
    return _range(period, now) if period and now and text.endswith("以来") else period
