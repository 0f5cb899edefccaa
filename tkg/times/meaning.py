"""What a time expression means before any reference time is known.

A meaning is a chain of steps from coarse to fine: 去年12月底 is last year, its twelfth month, the end of that.
Each step narrows the period that the steps before it gave.
"""

from dataclasses import dataclass
from typing import Literal

from tkg.records import Mod

Unit = Literal[
    "century", "decade", "year", "half", "season", "quarter", "month", "week", "weekend", "day",
    "part", "hour", "minute", "second",
]  # fmt: skip
Leaning = Literal["now", "story", "either"]
"""What a word usually counts from: the time of writing (昨天), the time told of (次日), or either (上月)."""
Reach = Literal["now", "these days", "just", "days", "lately", "years", "before", "long ago", "then", "soon", "ahead"]
Tense = Literal["past", "likely past", "over", "future", "likely future", "unmarked", "none"]
"""`over` is a period whose figures are in, `unmarked` a sentence with no sign of tense, and `none` a lone phrase."""


@dataclass(frozen=True, slots=True)
class Named:
    """A year, decade or century by its first year. Years before the common era are negative."""

    unit: Unit
    year: int


@dataclass(frozen=True, slots=True)
class Era:
    """A dynasty, by its first and last year."""

    first: int
    last: int


@dataclass(frozen=True, slots=True)
class Shift:
    """The whole unit that lies `count` units from the reference: 去年, 下周, 次日."""

    unit: Unit
    count: int
    leaning: Leaning = "now"


@dataclass(frozen=True, slots=True)
class Pick:
    """The unit that is numbered `index` within a larger one: 5月, 12日, 周三, 90年代."""

    unit: Unit
    index: int
    of: Unit


@dataclass(frozen=True, slots=True)
class Nth:
    """A unit counted from the start of a period or an event, or from its end if negative: 第三天, 最后一个周五."""

    unit: Unit
    index: int
    weekday: int | None = None


@dataclass(frozen=True, slots=True)
class Cycle:
    """A year named by its place in a cycle: 龙年, 甲辰年."""

    length: int
    remainder: int


@dataclass(frozen=True, slots=True)
class Lunar:
    """A lunar month or day. A leap month is negative, day 0 is the eve of the month, and 初五 has no month."""

    month: int | None
    day: int | None
    festival: bool = False
    """A festival is the one that falls in the Gregorian year, whichever lunar year that is."""


@dataclass(frozen=True, slots=True)
class SolarTerm:
    index: int
    """From 0 for 小寒, the first of a Gregorian year."""


@dataclass(frozen=True, slots=True)
class Easter:
    pass


@dataclass(frozen=True, slots=True)
class Holiday:
    """The days off around a festival."""


@dataclass(frozen=True, slots=True)
class DayPart:
    code: str
    first_hour: int
    end_hour: int
    mod: Mod | None = None


@dataclass(frozen=True, slots=True)
class Clock:
    hour: int
    minute: int | None = None
    second: int | None = None
    about: bool = False


@dataclass(frozen=True, slots=True)
class Portion:
    """A part of a period, from one third of it to another: 月底 runs from 2 to 3."""

    mod: Mod | None
    first_third: int
    end_third: int
    of: Unit | None = None


@dataclass(frozen=True, slots=True)
class Whole:
    """The whole unit around a period: 新的一年 is the year of the nearest new year."""

    unit: Unit


@dataclass(frozen=True, slots=True)
class SamePeriod:
    """同期: the period last spoken of, in another year."""


@dataclass(frozen=True, slots=True)
class Length:
    amounts: tuple[tuple[Unit, int], ...]
    """In years, months, weeks, days, hours, minutes and seconds. Where not `counted`, the most that it may be."""
    counted: bool = True
    """False for 数天 and 十几年."""
    about: bool = False
    working: bool = False
    """Whether its days leave out weekends: 5个工作日."""
    milliseconds: int = 0


@dataclass(frozen=True, slots=True)
class Offset:
    """三天后, 5年前."""

    length: Length
    sign: int
    leaning: Leaning = "either"


@dataclass(frozen=True, slots=True)
class AnchoredLength:
    """A length tied to the calendar: it ends now (近三年), starts now (未来三天) or opens a year (前三季度)."""

    length: Length
    side: Literal["past", "future", "opening"]


@dataclass(frozen=True, slots=True)
class Every:
    length: Length


@dataclass(frozen=True, slots=True)
class Vague:
    value: Literal["PAST_REF", "PRESENT_REF", "FUTURE_REF"]
    reach: Reach
    leaning: Leaning = "now"


Step = (
    Named | Era | Shift | Pick | Nth | Cycle | Lunar | SolarTerm | Easter | Holiday | DayPart | Clock | Portion
    | Whole | SamePeriod | Length | Offset | AnchoredLength | Every | Vague
)  # fmt: skip
Steps = tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class Expression:
    start: int
    end: int
    steps: Steps
    noun: str
    """The temporal noun, which decides the reference, with `#` for its numbers: `#日` in 当地时间9日晚7时许."""
    modifier: str = ""
    """What stands before the noun and qualifies it: 当地时间, 大约, 震后."""
    event: str | None = None
    """The words for the event that it counts from, such as 地震; empty where the text leaves the event unnamed."""
    specific: bool = True
    """False for a time in general, as in 冬季往往干燥."""


def unit_of(step: Step) -> Unit | None:
    """The unit of the period that a step gives, if a finer step can be taken within it."""
    match step:
        case Named() | Shift() | Pick() | Nth() | Whole():
            return step.unit
        case Cycle():
            return "year"
        case Lunar():
            return "month" if step.day is None else "day"
        case SolarTerm() | Easter() | Holiday():
            return "day"
        case DayPart():
            return "part"
        case Every():
            return step.length.amounts[-1][0]
        case Offset() if step.length.counted:
            unit = step.length.amounts[-1][0]
            return "day" if unit == "week" else unit
    return None


def container_of(step: Step) -> Unit | None:
    """The larger unit that a step lies in, which must be supplied when the text leaves it out."""
    match step:
        case Pick() | Portion():
            return step.of
        case Lunar() | SolarTerm() | Easter() | Cycle() | AnchoredLength(side="opening"):
            return "year"
        case DayPart() | Clock():
            return "day"
    return None
