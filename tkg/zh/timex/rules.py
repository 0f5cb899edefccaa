"""A rule reads one piece of an expression, such as a month or a clock time."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from tkg.times.meaning import Steps
from tkg.zh.numerals import ARABIC, CHINESE, read_number

Build = Callable[[re.Match[str]], Steps | None]

NUMERALS = ARABIC + CHINESE
SMALL = (
    r"(?:[0-9]{1,2}|[二三四五]?十[一二三四五六七八九]?"
    r"|[廿卅][一二三四五六七八九]?|[零〇○]?[一二两三四五六七八九]|[零〇○])"
)
"""A number of at most two digits. Every pattern bounds its numerals, so a long run of them costs no more."""
COUNTERS = "个人名位户家件次条项台辆架艘只头份张部套场座处所种例起箱株支枚点分班万亿元米吨克斤升亩倍级度岁天年月周"
"""The measure words that most often show a number to be a count."""
GAP = r"[ \u3000\xa0]{0,2}"
TO = r"(?:[-—–－~～至到]|——)"


@dataclass(frozen=True)
class Rule:
    starts: str
    """The characters that a match may start with: no other position tries the rule."""
    source: str
    build: Build

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self.source)


class Rules(list[Rule]):
    def reading(self, source: str, starts: str = NUMERALS) -> Callable[[Build], Build]:
        """Add the decorated function as the meaning of a pattern. It returns None to decline a match."""

        def add(build: Build) -> Build:
            self.append(Rule(starts, source, build))
            return build

        return add


def whole(numeral: str) -> int:
    """The value of a numeral that a pattern has matched; -1, which no calendar has, if it is malformed."""
    number = read_number(numeral)
    return -1 if number is None else int(number)


def before(match: re.Match[str], reach: int = 8) -> str:
    return match.string[max(match.start() - reach, 0) : match.start()]


def after(match: re.Match[str], reach: int = 8) -> str:
    return match.string[match.end() : match.end() + reach]
