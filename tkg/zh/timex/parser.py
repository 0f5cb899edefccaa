"""Finds the time expressions of a text by chaining pieces from coarse to fine."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, get_args

from tkg.times.meaning import (
    AnchoredLength,
    Clock,
    DayPart,
    Era,
    Every,
    Expression,
    Holiday,
    Leaning,
    Length,
    Lunar,
    Nth,
    Offset,
    Pick,
    Portion,
    SamePeriod,
    Shift,
    Step,
    Steps,
    container_of,
    unit_of,
)
from tkg.zh.numerals import ARABIC, CHINESE
from tkg.zh.timex import clocks, context, dates, festivals, lengths, lookalikes, lunar, names, shorthand, words
from tkg.zh.timex.figures import Surroundings
from tkg.zh.timex.rules import Rule

Patch = Literal["quotes", "titles", "recurrences", "names", "non-specific"]
PATCHES: frozenset[Patch] = frozenset(get_args(Patch))

_JOINT = re.compile(
    r"[”\"]?(?:的|[（(][一-鿿]{2,4}时间[）)] ?|[ \u3000\xa0]{1,2}"
    r"|(?:大约|约|(?<=[晨午上晚间])近)(?=[0-9一二三四五六七八九十]))?“?"
)
_CHAPTER = re.compile(r"(?<!\S)[0-9]{1,2}:[0-5][0-9](?::[0-5][0-9])?(?= )")
_RECORDING = re.compile(r"本期|节目|播客|电台|主播|时间轴")
_TITLE = re.compile(r"《[^《》\n]{1,80}》")
_NUMBER = re.compile(r"[0-9.]+|[零〇○一二两三四五六七八九十廿卅百千万]+")
_THIS_DAY = ("今天", "今日", "这天", "这一天", "同日", "同一天", "这个时候", "这时候", "此时")
_ADJOINING_DAY = ("前一天", "前一日", "前一晚", "前一夜", "后一天", "后一日")
_FORMAL_DATE = re.compile(r"[壹贰][零〇壹贰叁肆伍陆柒捌玖]{3}年(?:[零壹贰叁肆伍陆柒捌玖拾]{1,4}[月日]){0,2}")
_PLAIN_NUMERALS = str.maketrans("壹贰叁肆伍陆柒捌玖拾", "一二三四五六七八九十")
_LARGER = ("century", "decade", "year", "half", "season", "quarter", "month", "week")


@dataclass(frozen=True, slots=True)
class _Chain:
    steps: Steps
    ends: tuple[int, ...]


class _Grammar:
    """The words and rules, indexed by first character."""

    def __init__(self) -> None:
        self.words: dict[str, list[Steps]] = {decoy: [()] for decoy in lookalikes.DECOYS}
        for spellings, steps in (*words.entries(), *festivals.entries()):
            for spelling in spellings.split():
                self.words[spelling] = [steps, *filter(None, self.words.get(spelling, ()))]
        self.prefixes = {word[:size] for word in self.words for size in range(1, len(word) + 1)}
        self.rules: defaultdict[str, list[Rule]] = defaultdict(list)
        for rule in (*shorthand.RULES, *dates.RULES, *lunar.RULES, *clocks.RULES, *lengths.RULES):
            for char in set(rule.starts):
                self.rules[char].append(rule)
        self._openers = {word for word in self.words if len(word) == 1} | {*self.rules, *lengths.PHRASE_STARTS}

    def starts(self, text: str) -> list[int]:
        """The offsets at which a piece may start."""
        openers, prefixes = self._openers, self.prefixes
        return [
            offset
            for offset, char in enumerate(text)
            if char in openers or (char in prefixes and text[offset : offset + 2] in prefixes)
        ]

    def pieces(self, text: str, start: int) -> Iterator[tuple[Steps, int]]:
        """Every reading that starts at an offset, with its end. A decoy has no steps."""
        end = start + 1
        while end <= len(text) and (word := text[start:end]) in self.prefixes:
            for meaning in self.words.get(word, ()):
                yield meaning, end
            end += 1
        char = text[start : start + 1]
        for rule in self.rules.get(char, ()):
            if (match := rule.pattern.match(text, start)) and (steps := rule.build(match)):
                yield steps, match.end()
        if char and char in lengths.PHRASE_STARTS and (phrase := lengths.read_phrase(text, start)):
            yield phrase

    def extended(self, text: str, chain: _Chain) -> Iterator[_Chain]:
        """The chain, and every longer one that starts with it."""
        yield chain
        joint = _JOINT.match(text, chain.ends[-1])
        assert joint is not None
        for steps, end in self.pieces(text, joint.end()):
            if steps and (joined := _join(chain.steps, steps, text[joint.end() : end])):
                yield from self.extended(text, _Chain(joined, (*chain.ends, end)))


_grammar = cache(_Grammar)


def _join(steps: Steps, more: Steps, word: str) -> Steps | None:
    """The meaning of two pieces side by side, if the second narrows the first."""
    last, step = steps[-1], more[0]
    unit = unit_of(last)
    if len(steps) > 8:
        return None
    if unit in ("day", "year", "month") and word in ("当天", "当日", "当晚", "全天", "全年", "年内", "当月"):
        return (*steps, *more[1:]) if isinstance(step, Shift) and step.unit == unit and not _restated(steps) else None
    if unit == "day" and word in ("那天", "那一天", "这天", "这一天") and not isinstance(last, Shift | Offset | Every):
        return steps
    if word in _THIS_DAY and len(steps) == 1:
        return _same_day_then(last)
    if word in _ADJOINING_DAY and unit == "day":
        return None if isinstance(steps[0], Every) or isinstance(last, Holiday) else (*steps, *more)
    return (*steps, *more) if _narrows(step, last, steps[0]) else None


def _same_day_then(step: Step) -> Steps | None:
    """去年今天 is this day a year ago."""
    if isinstance(step, Shift) and step.unit in ("year", "month", "week") and step.count:
        step = Offset(Length(((step.unit, abs(step.count)),)), 1 if step.count > 0 else -1, step.leaning)
    if not isinstance(step, Offset) or unit_of(step) not in ("year", "month", "day"):
        return None
    leaning: Leaning = "story" if step.leaning == "story" else "now"
    return (Offset(Length((*step.length.amounts, ("day", 0))), step.sign, leaning),)


def _restated(steps: Steps) -> bool:
    return isinstance(steps[-1], Shift) and steps[-1].leaning == "story"


def _narrows(step: Step, last: Step, first: Step) -> bool:
    unit = unit_of(last)
    match step:
        case Clock():
            return unit in ("day", "part")
        case DayPart():
            return unit in ("day", "weekend") or (last == words.EVENING and step == words.NIGHT)
        case Holiday():
            return unit == "day" and not isinstance(last, Holiday | Shift | Offset)
        case SamePeriod():
            return unit == "year" and not isinstance(first, Every)
        case AnchoredLength():
            return step.side == "opening" and unit == "year"
        case Nth() if isinstance(last, Holiday):
            return step.unit == "day" and step.index > 0
        case Nth():
            return unit in _LARGER[2:] and (step.unit not in _LARGER or _LARGER.index(step.unit) > _LARGER.index(unit))
        case Portion(of=None, first_third=0, end_third=3):
            return unit in (*_LARGER, "day")
        case Portion(of=None):
            return (unit in _LARGER and not isinstance(last, Offset)) or isinstance(last, Era)
        case Pick(of="week") if unit == "day":
            weeks = isinstance(last, Offset) and last.length.amounts[-1][0] == "week"
            return weeks or (isinstance(last, Pick) and last.of == "month")
        case Pick(unit="month") if unit in ("season", "half"):
            return True
        case Pick(of="month") if isinstance(last, Lunar):
            return False
        case Pick(unit="year"):
            return False
    return unit is not None and container_of(step) == unit


def _splits_a_number(text: str, start: int) -> bool:
    char, previous = text[start], text[start - 1] if start else " "
    if char in ARABIC:
        return previous in ARABIC or (previous in ".．" and start > 1 and text[start - 2] in ARABIC)
    return char in CHINESE and previous in CHINESE


def parse(text: str, patches: frozenset[Patch] = PATCHES) -> list[Expression]:
    """The expressions of a folded text, in order. Each of the paper's `patches` can be left out."""
    grammar = _grammar()
    if "titles" in patches:
        text = _TITLE.sub(lambda title: "《" * len(title[0]), text)
    # The numerals of cheques are read only in a whole date, since 陆 and 伍 are common in words.
    text = _FORMAL_DATE.sub(lambda date: date[0].translate(_PLAIN_NUMERALS), text)
    text = _without_chapters(text)
    found: list[Expression] = []
    resume = 0
    for start in grammar.starts(text):
        if start < resume or (start > resume and _splits_a_number(text, start)):
            continue
        if text[start] == "每" and "recurrences" not in patches:
            continue
        chain = _longest(grammar, text, start)
        if chain is None:
            continue
        resume = chain.ends[-1]
        if chain.steps and not ("names" in patches and names.is_name(text, start, resume)):
            floor = found[-1].end if found else 0
            expression = _expression(text, start, chain, floor, "non-specific" in patches)
            found.append(_recurring(text, found[-1], expression) if found else expression)
    return found


def _without_chapters(text: str) -> str:
    """Blank out the offsets in a recording's list of chapters, which start near zero and look like clock times."""
    first = _CHAPTER.search(text)
    if (
        first
        and int(first[0].partition(":")[0]) < 3
        and _RECORDING.search(text, max(first.start() - 30, 0), first.start())
    ):
        return _CHAPTER.sub(lambda stamp: " " * len(stamp[0]), text)
    return text


def _recurring(text: str, previous: Expression, expression: Expression) -> Expression:
    """In 每周一到周五, Friday recurs too."""
    every = previous.steps[0]
    if not (isinstance(every, Every) and len(previous.steps) > 1 and container_of(expression.steps[0])):
        return expression
    tied = context.tie(text, previous, expression) in ("range", "list")
    return replace(expression, steps=(every, *expression.steps)) if tied else expression


def _longest(grammar: _Grammar, text: str, start: int) -> _Chain | None:
    chains: list[_Chain] = []
    for steps, end in grammar.pieces(text, start):
        first = _Chain(steps, (end,))
        chains.extend(grammar.extended(text, first) if steps else [first])
    if not chains:
        return None
    # The sort is stable, so of two readings of one span a word beats a rule, and a date beats a length.
    chains.sort(key=lambda chain: (-chain.ends[-1], len(chain.ends)))
    for chain in chains:
        around = _surroundings(text, start, chain)
        if lookalikes.is_time(chain.steps, around) if chain.steps else lookalikes.is_decoy(around):
            return chain
    return None


def _surroundings(text: str, start: int, chain: _Chain) -> Surroundings:
    *_, previous, end = start, *chain.ends
    last = text[previous:end].lstrip("的“” ") if previous > start else text[start:end]
    left = text[max(start - 30, 0) : start]
    return Surroundings(left[-10:], text[start:end], last, text[end : end + 10], left)


def _expression(text: str, start: int, chain: _Chain, floor: int, mark_general: bool) -> Expression:
    end, noun = chain.ends[-1], text[start : chain.ends[0]]
    if isinstance(chain.steps[0], Clock):
        noun = "#时"
    elif not isinstance(chain.steps[0], Shift):
        noun = _NUMBER.sub("#", noun)
    opening, steps, event = context.opening(text, start, end, floor, chain.steps)
    if text[opening - 1 : opening] == "“" and "”" in text[opening:end]:
        opening -= 1
    elif text[end : end + 1] == "”" and "“" in text[opening:end]:
        end += 1
    specific = not (mark_general and context.is_general(text, start, end, steps))
    specific = specific and not context.is_off_calendar(text, start, end, steps)
    return Expression(opening, end, steps, noun, text[opening:start], event, specific)
