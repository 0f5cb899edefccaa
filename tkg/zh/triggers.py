"""A trigger is a word, and never a scrap of another one."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from tkg.records import Span
from tkg.zh.words import Word, words

_NAME_TAGS = ("nr", "ns", "nt", "j")
_SURNAME = re.compile("[张李王刘陈杨黄赵周吴徐孙朱马胡郭林何高罗郑梁谢宋唐许任程方曾](?:女士|先生|小姐|某|姓)")
_ASSOCIATION = re.compile("[篮足羽排泳乒网田妇文工侨][联协]")


def whole_trigger(text: str, segmented: Sequence[Word], start: int, end: int) -> Span | None:
    """The span, made whole if it stops one character short of a word; None if it is a scrap.

    jieba's words are often whole phrases, so a part that is a word itself stays: 身亡 in 不幸身亡.
    """
    if _SURNAME.match(text, end - 1) or _ASSOCIATION.fullmatch(text, start, end):  # 主张 in 车主张女士, and 篮联
        return None
    first, last = (segmented[bisect_right(segmented, at, key=lambda word: word.start) - 1] for at in (start, end - 1))
    if (first.start, last.end) == (start, end):
        return start, end
    own = words(text[start:end])
    if end - start == 1:
        return (start, end) if any(word.tag.startswith("v") for word in (first, *own)) else None
    if len(own) == 1 and not own[0].tag.startswith(_NAME_TAGS):
        return start, end
    if start - first.start + last.end - end == 1:
        return first.start, last.end
    return (start, end) if any(word.tag.startswith("v") for word in own) else None


def is_noun(trigger: str) -> bool:
    return all(word.tag.startswith("n") for word in words(trigger))
