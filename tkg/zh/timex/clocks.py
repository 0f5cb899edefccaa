"""Rules for clock times."""

from re import Match

from tkg.times.meaning import Clock, Steps
from tkg.zh.numerals import ARABIC
from tkg.zh.timex.rules import GAP, NUMERALS, SMALL, TO, Rules, whole
from tkg.zh.timex.words import AFTERNOON, EARLY_MORNING

RULES = Rules()

_ROUGHLY = r"(?P<about>左右|前后|不到)?"


@RULES.reading(
    rf"(?P<hour>{SMALL})(?P<or_so>(?<=[一二两三四五六七八])[二两三四五六七八九]|(?<=九)十)?{GAP}[点时]{GAP}(?:(?P<half>半)|过?(?P<quarters>[一二三13])刻"
    rf"|(?P<sign>[过差]|零(?=[0-9]))?(?P<minute>{SMALL}){GAP}(?:分钟?(?:{GAP}(?P<second>{SMALL})(?:\.[0-9]{{1,3}})?{GAP}秒)?"
    rf"|(?<=[0-9十零].)(?![0-9.%个名人万亿米公元号级度余多例起])|$|(?<=十)(?![个名人万亿米公元号级度余多例起几]))"
    rf")?(?:多钟|钟|整|许|多(?![名个人次家])|过(?!后))?{_ROUGHLY}"
)
def spoken_clock(match: Match[str]) -> Steps | None:
    hour, about = whole(match["hour"]), bool(match["about"] or match["or_so"])
    if match["or_so"] and whole(match["or_so"]) != hour % 10 + 1:
        return None
    if match["half"] or match["quarters"]:
        return (Clock(hour, 30 if match["half"] else 15 * whole(match["quarters"]), about=about),)
    if match["sign"] == "差":
        return (Clock((hour - 1) % 24, 60 - whole(match["minute"]), about=about),)
    minute, second = (whole(numeral) if numeral else None for numeral in match.group("minute", "second"))
    return (Clock(hour, minute, second, about),)


@RULES.reading(rf"差(?:({SMALL})分钟?|一刻)({SMALL})点|({SMALL})点差一刻", NUMERALS + "差")
def minutes_to(match: Match[str]) -> Steps | None:
    """差五分八点."""
    return (Clock((whole(match[2] or match[3]) - 1) % 24, 60 - whole(match[1] or "15")),)


@RULES.reading(
    r"(?P<iso>(?<=[0-9])T)?([0-9]{1,2})[:：∶]([0-9]{2})(?:[:：∶]([0-9]{2}))?(?![0-9]|[:：][0-9])"
    r"(?(iso)(?:Z|[-+][0-9]{2}:?[0-9]{2})?)"
    rf"(?: ?([apAP])\.?[mM](?![a-z]))?[分时]?[许整]?{_ROUGHLY}",
    ARABIC + "T",
)
def digital_clock(match: Match[str]) -> Steps | None:
    _, hour, minute, second, half, about = match.groups()
    clock = Clock(int(hour), int(minute), int(second) if second else None, about is not None)
    return _on_twelve_hours(half, clock) if half else (clock,)


@RULES.reading(r"(1[0-2]|0?[1-9]) ?([ap]m|[AP]M)(?![A-Za-z0-9])", ARABIC)
def english_hour(match: Match[str]) -> Steps | None:
    return _on_twelve_hours(match[2], Clock(int(match[1])))


@RULES.reading(rf"(?<=[早晚]上|[上中下]午|凌晨)([0-9]{{1,2}})\.([0-5][0-9])(?=$|[，。,！\s见]|开始|{TO})", ARABIC)
def dotted_clock(match: Match[str]) -> Steps | None:
    """晚上8.30."""
    return (Clock(int(match[1]), int(match[2])),)


def _on_twelve_hours(half: str, clock: Clock) -> Steps:
    return AFTERNOON if half[0] in "pP" else EARLY_MORNING, clock
