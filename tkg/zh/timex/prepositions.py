"""The small words that say how an event stands to its time: since it, until it, or planned for it."""

import re
from typing import Literal

from tkg.zh.script import fold
from tkg.zh.timex.rules import TO

Limit = Literal["since", "until"]

_SINCE = re.compile(r"[ ]?(?:[（(][^（()）]{1,10}[）)])?(?:以来|至今|迄今|起至今|到现在|[之以]后|后(?![续果方勤期者]))")
_UNTIL_AFTER = re.compile(r"[ ]?(?:[之以]前|前(?![后往来线锋夕列景提所总任])|为止)")
_UNTIL_BEFORE = re.compile(r"(?:截[至止]到?|截)$")
_RANGE = re.compile(rf" ?(?:起|開始|开始)?(?:一直)?(?:持[续續])?{TO} ?")
_PLAN = re.compile(r"将(?![近军领士其])|[原预拟][定订计估]|计划|打算|有望|定于|拟")


def joins_a_range(between: str) -> bool:
    """Whether the text between two times makes them the ends of one period, as in 3日起至5日."""
    return _RANGE.fullmatch(between) is not None


def lasts_until(text: str, start: int) -> bool:
    """Whether the time at `start` is the end of something, as in 持续至14日."""
    return text.endswith(("至", "到"), 0, start)


def is_planned(words: str) -> bool:
    """Whether the words hold a sign of the future, such as 将 or 原定."""
    return _PLAN.search(fold(words)) is not None


def limit(text: str, start: int, end: int) -> Limit | None:
    """`since` for the time of 3月以来 or 3月后, `until` for that of 截至3月 or 3月前, and None for a plain date."""
    before, after = fold(text[max(start - 3, 0) : start]), fold(text[end : end + 16])
    if _SINCE.match(after):
        return "since"
    return "until" if _UNTIL_AFTER.match(after) or _UNTIL_BEFORE.search(before) else None
