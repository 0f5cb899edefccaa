"""How a report says that something was put off, called off or never happened, and how it counts things."""

import re
from typing import Literal, NamedTuple

from tkg.records import Span
from tkg.zh.numerals import read_number
from tkg.zh.sentences import CLAUSE_ENDS, clause_span

Change = Literal["postponed", "cancelled", "denied"]

_IN_CLAUSE = f"[^{CLAUSE_ENDS}]"
_POSTPONED = re.compile("推迟|延期|延后|押后|顺延|改期|延至|改[到在于至](?=[0-9明下本今])")
_CANCELLED = re.compile("取消|停办|叫停|喊停|告吹|不再举[行办]")
_NOT_YET_DECIDED = re.compile("[不未没无]|是否|可能|或|恐|若|如果|一旦|呼吁|建议|要求|考虑|希望|申请|反对|传|否认")
_RUMOUR = re.compile("辟谣|不实|谣言|假消息|误传|捏造|子虚乌有|不属实|澄清|否认.{0,30}(?:传闻|传言|报道|消息|说法)")
_DENIED = re.compile(
    rf"(?:并未|并没有|没有|未曾|从未|不存在|并无|未(?=发生|出现))({_IN_CLAUSE}{{1,10}})"
    rf"|({_IN_CLAUSE}{{1,8}}?)[”」]?(?:一事|一说|的?(?:消息|传闻|传言|说法|报道|信息|视频))?[均纯]?"
    r"(?:[系是为属]?(?:不实|不属实)|[系是为属](?:谣言|假消息|误传|捏造))"
    rf"|否认{_IN_CLAUSE}{{0,30}}?({_IN_CLAUSE}{{1,8}}?)的?(?:传闻|传言|报道|消息|说法)"
)
_LOOKS_BACK = re.compile(
    r"[”」]?(?:案|事件|事故|一案|一事|之?后(?!续)|以来|[0-9一二两三四五六七八九十]+[多余]?(?:天|周年|个月))"
)
_NUMBER = "[0-9]+|[一二两三四五六七八九十百]+"
_COUNT = rf"(?<![0-9.,万千])({_NUMBER})[多余]?"
_DEAD = re.compile(
    rf"{_COUNT}(?:[人名]\w{{0,3}}?(?:死亡|遇难|丧生|身亡|罹难)|死(?![刑缓]))|(?:死亡|遇难|罹难)(?:人数)?\w?[升增]至{_COUNT}人"
)
_INJURED = re.compile(rf"{_COUNT}(?:[人名]\w{{0,3}}?受伤|伤(?!亡))")
_ORDINAL = re.compile(
    rf"第({_NUMBER})([次轮届场批期波回])|([一二首])([审次轮])|([0-9]\.[0-9])(级)|({_NUMBER})(号)(?![0-9上下凌晚早])"
)
_FIGURE = re.compile(r"(?<![0-9.])[0-9]+(?:[.,][0-9]+)*(?![0-9.年月日时点分:])")


class Cue(NamedTuple):
    change: Change
    scope: Span
    """The words of the sentence that the cue is about."""
    end: int


def cue_in(sentence: str) -> Cue | None:
    """What a `plain` sentence announces about a plan or a rumour, if anything."""
    if _RUMOUR.search(sentence) and (denied := _DENIED.search(sentence)):
        return Cue("denied", denied.span(denied.lastindex or 0), denied.end())
    changes: tuple[tuple[Change, re.Pattern[str]], ...] = ("postponed", _POSTPONED), ("cancelled", _CANCELLED)
    for change, pattern in changes:
        for word in pattern.finditer(sentence):
            start, end = clause_span(sentence, *word.span())
            if not _NOT_YET_DECIDED.search(sentence, start, word.start() or start):
                # A short clause, such as 现已取消, takes its subject from the one before.
                short = end - start < 12 and start > 1
                return Cue(
                    change, (clause_span(sentence, start - 1, start - 1)[0] if short else start, end), word.end()
                )
    return None


def looks_back(sentence: str, trigger: Span) -> bool:
    """Whether a trigger names a happening that the reader knows already, as in 纵火案, 地震后 or 失踪13天."""
    return bool(_LOOKS_BACK.match(sentence, trigger[1])) or sentence[trigger[1] - 1] == "案"


def toll(line: str, *, injured: bool = False) -> int | None:
    """The number of the dead, or of the injured, that a `plain` line gives."""
    found = (_INJURED if injured else _DEAD).search(line)
    count = read_number(next(filter(None, found.groups()))) if found else None
    return int(count) if count else None


def ordinals(text: str) -> list[str]:
    """What numbers one of a series, such as 第三轮, 二审, 14号 or 6.1级, with the numbers in one spelling."""

    found = []
    for match in _ORDINAL.finditer(text):
        count, unit = (group for group in match.groups() if group)
        found.append(f"{1 if count == '首' else read_number(count) or 0:g}{unit}")
    return found


def figures(text: str) -> list[str]:
    """The numbers of a `plain` text that are no part of a date."""
    return [figure.replace(",", "") for figure in _FIGURE.findall(text)]
