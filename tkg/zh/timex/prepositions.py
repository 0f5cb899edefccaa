"""The prepositions and postpositions that make a time one end of a longer period."""

import re
from typing import Literal

from tkg.zh.script import fold

Limit = Literal["since", "until"]

_SINCE = re.compile(r"[ ]?(?:[（(][^（()）]{1,10}[）)])?(?:以来|至今|迄今|起至今|到现在|[之以]后|后(?![续果方勤期者]))")
_UNTIL_AFTER = re.compile(r"[ ]?(?:[之以]前|前(?![后往来线锋夕列景提所总任])|为止)")
_UNTIL_BEFORE = re.compile(r"(?:截[至止]到?|截)$")


def limit(text: str, start: int, end: int) -> Limit | None:
    """`since` for the time of 3月以来 or 3月后, `until` for that of 截至3月 or 3月前, and None for a plain date."""
    before, after = fold(text[max(start - 3, 0) : start]), fold(text[end : end + 16])
    if _SINCE.match(after):
        return "since"
    return "until" if _UNTIL_AFTER.match(after) or _UNTIL_BEFORE.search(before) else None
