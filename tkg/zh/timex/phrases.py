"""The words around a date that stands alone, in a query or in a time stamp."""

import re

RANGE = re.compile(r"(.+?) ?(?:/|\.\.|~|～|至|到| - | to ) ?(.+)")
OPENING = re.compile(r"(?:从|自|在|于)?\s*")
CLOSING = re.compile(r"\s*(?:期间|之间|为止|间|内|里|以来|那天)?")
SINCE = "以来"

_CHINA_TIME = re.compile(r"[（(]?(?:北京|台北|台湾|香港|澳门|中国标准)时间[）)]?")
_LABEL = re.compile(r"^\s*(?:(?!当地)[一-鿿]{0,4}(?:时间|日期|于)|发[布表稿]|更新)[:：]?")
_WEEKDAY = re.compile(r"[（(]?(?:星期|礼拜|周)[一二三四五六日天][）)]?|[（(][一二三四五六日][）)]")


def bare_stamp(text: str) -> tuple[str, bool]:
    """A folded time stamp without its label, weekday and zone; and whether it named China's zone."""
    text, zones = _CHINA_TIME.subn(" ", text)
    text = _WEEKDAY.sub(" ", _LABEL.sub("", text))
    text = re.sub("上午 ?12(?=:)", " 0", text)  # Software writes 上午 for "a.m.", so this is midnight.
    return " ".join(re.sub("[,，]", " ", text).split()), zones > 0
