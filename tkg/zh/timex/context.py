"""What the words around an expression say of it: its tense, its event, and how it is tied to the one before."""

import re
from dataclasses import replace
from typing import Literal

from tkg.times.meaning import (
    AnchoredLength,
    Clock,
    DayPart,
    Expression,
    Length,
    Nth,
    Offset,
    Pick,
    Portion,
    SamePeriod,
    Shift,
    Steps,
    Tense,
    Vague,
)
from tkg.zh.sentences import CLAUSE_END
from tkg.zh.timex.rules import TO
from tkg.zh.timex.shorthand import OWN_YEARS
from tkg.zh.timex.stamps import is_stamp

Tie = Literal["range", "list", "gloss"]

_PLACES = (
    "当地|本地|北京|台北|台湾|香港|东京|首尔|莫斯科|伦敦|巴黎|柏林|纽约|华盛顿|美东|美西|美国东部|美国西部|美国中部|东部|太平洋"
    "|中欧|欧洲中部|格林尼治|格林威治|格林尼治标准|世界标准|中国|美国|日本|韩国|英国|法国|德国|印度|伊拉克"
    "|巴西|阿根廷|墨西哥|加拿大|洛杉矶|意大利|西班牙|俄罗斯|乌克兰|土耳其|以色列|伊朗|埃及|南非|卡塔尔|迪拜|泰国|越南"
    "|新加坡|马来西亚|印尼|菲律宾|澳大利亚|澳洲|悉尼|新西兰|夏威夷|澳门|欧洲"
)
_ZONE = re.compile(rf"(?:{_PLACES})时间[ ，,:：]?$")
_ABOUT = re.compile(r"(?:大约|(?<![纽条合签预节公邀相])约)$")
_AFTER_EVENT = re.compile(
    r"(?:(事发|案发|地震|震|火灾|灾|比赛|赛|手术|术|战|会)|([一-鿿]{2})(?:发生|爆发|结束))[之以]?([后前])的?$"
)
_AT_EVENT = re.compile(r"(事发|案发|出事)$|([一-鿿]{2})发生的?$")
_NOUN_OF_EVENT = re.compile(
    r"(地震|事故|爆炸|火灾|袭击|事件|开幕|闭幕|发射|比赛|大会|大选|选举|投票|婚礼|手术|起飞|出发"
    r"|高考|考试|开学|开业|去世|被捕)式?的?$"
)
_NO_EVENT = re.compile(r"(?:^|[于在是从到约而但则且]|最[快迟晚早]|预计|计划|将|直到|他们?|她们?|我们?)$")

_WILL = "将(?![近军领士其])"
_CLAUSE = r"[^，。；,;\n将]"
_CUES: tuple[tuple[Tense, str, str], ...] = (
    # The first whose cue is found, in the clause before the expression or in the text after it, gives the tense.
    ("unmarked", r"原[定订]|原计划|原本|原预计", r"(?:就要|快要?)?到了|前夕"),
    ("past", r"(?:已经?|曾经?|(?<!最)早)[于在]?$|自从$|发生[于在]$|上一?个$|上次", r"以来|曾"),
    ("future", r"(?:将会?|[定订]|拟|计划|预定)[于在从自]$", r"(?:起|开始)?即?将[在于举召开迎正启进发再]"),
    (
        # Requests and appointments.
        "future",
        r"(?<![申邀聘宴])请(?:[于在]|.{0,4}[于在])$|务必[于在]?$|改[到在]$|(?:提醒我|记得[在要]|别忘了)$|下一?个$",
        r"见[！!。吧]?$|见[，！。]|有空(?![袭难气间调])|要去(?!的)|[^，。；\n了过的是]{0,10}(?<![酒网贴])吧(?![一-鿿])",
    ),
    (
        "likely future",
        rf"{_WILL}|定[于在]|拟[于在从自]|预[计定报]|计划[^的]*$|有望|打算|力争|争取|[推延][迟期后]?[至到]|[要会]在|最[快迟晚]|最早于|预[估期]|可望|押后|安排[于在]|如果|预见",
        rf"(?:[起前]|开始|[之以]前|期间)?[，,]?[^，。；,;\n说称示布道悉出]{{0,14}}?(?:{_WILL}|有望|预计)"
        r"|[起前]?(?:截止|到期)(?!后)|交[货割]|临近|来临|到来|前[^，。]{0,6}要|[^，。]{0,4}(?:期货|合约)",
    ),
    ("over", r"[比较]$", rf"[，,]?{_CLAUSE}{{0,20}}?(?:同比|环比|(?:增长|下降|上涨)[0-9])"),
    (
        "past",
        r"刚刚",
        rf"(?!前)[，,]?{_CLAUSE}{{0,8}}?(?:发生|表示|[说称]|宣布|报道|透露|[逝去]世|遇难|(?<![为除到是])了)",
    ),
    (
        "likely past",
        r"已|曾|截至",
        rf"[，,]?{_CLAUSE}{{0,20}}?(?:(?<![为除])了|发生|表示|[说称]"
        r"|获悉|发布|造成|导致|[已被]|死亡|受伤)",
    ),
)
_TENSES = [(name, re.compile(before), re.compile(after)) for name, before, after in _CUES]
_RANGE = re.compile(
    rf"[ ]?(?:[（(][^（()）]{{1,8}}[）)])?(?:起|开始)?[，,]?"
    rf"(?:一直)?(?:持续|延续|延长|开放|进行|展出|[直开下忙等办])?{TO}[ ]?"
)
_LIST = re.compile(r"[、和与及或/]|以及|或者")
_COMPARED = re.compile(r"(?:比|较|与|和|同|跟|[高低好多少]于|超过|相比)$")
_SAYING = re.compile(r"[^，。；\n]{0,10}?(?:表示|[说称]|宣布|报道|通报|声明|指出|回应|强调|证实)")
_SINCE = re.compile(r"[^，。；\n0-9]{0,20}以来")
_HABIT = re.compile(r"一般|通常|往往|常常|经常|总是|每[到逢当]|(?<![周期拜初十第])一到|习惯|平时|平日")
_OWN_YEAR = re.compile(f"{OWN_YEARS}|财季|FY")
_FISCAL = re.compile(r"财[年季]|会计年度|FY ?[0-9]")
_SPORT = re.compile(r"[赛球]季|球[队员团星]|联赛|季后赛|出赛|篮板|全垒打|NBA|MLB")
_QUOTE = re.compile(r"[“「][^“”「」]{6,600}[”」]")
_DAYTIME_PLAN = re.compile(r"见(?![到了证])|开会|[上下]课|下班|放学|面试|碰[头面]|喝[茶咖]|有[个场节]?[会课]")
_ONGOING = re.compile(r"(?:进入|连续|迎来|是|来到|达到|开幕|开展|春运|暑运)了?的?$")

INCIDENT = "事发"
"""Stands for the incident that the text reports, whatever its name."""


def _clause_before(text: str, start: int, reach: int = 24) -> str:
    return CLAUSE_END.split(text[max(start - reach, 0) : start])[-1]


def opening(text: str, start: int, end: int, floor: int, steps: Steps) -> tuple[int, Steps, str | None]:
    """Where an expression starts with its modifier, what it then means, and the event that it counts from."""
    left = text[max(start - 12, floor) : start]
    steps = _in_waking_hours(steps, text, start, end)
    first = steps[0]
    if zone := _ZONE.search(left):
        return start - len(zone[0]), steps, None
    if isinstance(last := steps[-1], Clock) and (about := _ABOUT.search(left)):
        return start - len(about[0]), (*steps[:-1], replace(last, about=True)), None
    counted = _counted(steps)
    # In 发生前十分钟 the 前 was read with the length.
    taken = text[start] if text[start] == "前" else ""
    if counted and (side := _AFTER_EVENT.search(left + taken)):
        name = INCIDENT if side[1] in ("事发", "案发") else side[1] or side[2]
        return start + len(taken) - len(side[0]), _from_event(counted, steps, side[3]), name
    if isinstance(first, Offset | Nth) or (isinstance(first, Shift) and first.leaning == "story"):
        if named := _AT_EVENT.search(left):
            return start - len(named[1] or ""), steps, INCIDENT if named[1] else named[2]
        if (named := _NOUN_OF_EVENT.search(left)) and text[start] != "第":
            return start, steps, named[1]
    if isinstance(first, Nth) or (text[start] == "第" and isinstance(first, Shift) and _ONGOING.search(left)):
        if _ONGOING.search(left):
            return start, (Shift(first.unit, 0, "story"), *steps[1:]), ""
        return start, steps, ""
    if isinstance(first, Offset) and first.sign > 0 and first.leaning != "now":
        clause = _clause_before(text, start)
        if not _NO_EVENT.search(clause) and not is_future(tense(text, start, end)) and len(clause) > 1:
            return start, steps, clause[-6:]
    if isinstance(first, Vague):
        return start, (_vague_in_context(first, text, start, end),), None
    if _means_nowadays(text, start, end):
        return start, (Vague("PRESENT_REF", "now"),), None
    return start, steps, None


def _in_waking_hours(steps: Steps, text: str, start: int, end: int) -> Steps:
    """三点开会 is in the afternoon."""
    last = steps[-1]
    if not (isinstance(last, Clock) and 1 <= last.hour <= 5 and _DAYTIME_PLAN.match(text, end)):
        return steps
    if "点" not in text[start:end] or any(isinstance(step, DayPart) for step in steps):
        return steps
    return (*steps[:-1], replace(last, hour=last.hour + 12))


def _counted(steps: Steps) -> Length | Nth | None:
    match steps[0]:
        case Length() | Nth():
            return steps[0]
        case AnchoredLength(length=length, side="opening"):
            return length
        case Shift(unit=unit, count=1, leaning="story"):
            return Nth(unit, 2)
    return None


def _from_event(counted: Length | Nth, steps: Steps, side: str) -> Steps:
    if isinstance(counted, Length):
        return (Offset(counted, 1 if side == "后" else -1),)
    # The event's own day is the first, so 震后第二天 is the next one; 震后第一天 can only be that too.
    return (replace(counted, index=max(counted.index, 2)), *steps[1:])


def _vague_in_context(vague: Vague, text: str, start: int, end: int) -> Vague:
    if text[start:end] in ("近日", "近期") and (
        re.search(r"(?:将|计划|预计|有望|拟|定|同意|希望|打算|准备|可能)[于在会]?$", text[max(start - 4, 0) : start])
        or text.startswith(("将", "内", "拟", "还将", "也将", "或"), end)
    ):
        return Vague("FUTURE_REF", "soon")
    return vague


def _means_nowadays(text: str, start: int, end: int) -> bool:
    if text[start:end] not in ("今天", "今日"):
        return False
    return text.endswith(
        ("走到", "时至", "直到", "直至", "发展到", "后的", "时代的", "无论在"), 0, start
    ) or text.startswith(("的中国", "的新疆", "的西藏", "的世界", "的局面", "的成就", "的人们", "的幸福"), end)


def is_general(text: str, start: int, end: int, steps: Steps) -> bool:
    """Whether a season, a weekday or a time of day is spoken of in general."""
    first = steps[0]
    if not (isinstance(first, DayPart | Clock) or (isinstance(first, Pick) and first.of != "century")):
        return False
    return bool(_HABIT.search(_clause_before(text, start, 8)) or _HABIT.match(text, end))


def is_off_calendar(text: str, start: int, end: int, steps: Steps) -> bool:
    """Whether the time is a fiscal year or a sports season, or a part of one, which the calendar does not give."""
    if _OWN_YEAR.search(text, start, end):
        return True
    first = steps[0]
    unit = first.of if isinstance(first, Portion) else first.unit if isinstance(first, Shift | Pick) else None
    if unit != "quarter":
        return False
    nearby = text[max(start - 200, 0) : end + 200]
    return bool(_FISCAL.search(nearby) or ("季度" not in text[start:end] and _SPORT.search(nearby)))


def tense(text: str, start: int, end: int) -> Tense:
    if start <= 2 and len(text) - end <= 1:
        return "none"
    clause = _clause_before(text, start)
    for name, before, after in _TENSES:
        if before.search(clause) or after.match(text, end, end + 30):
            return name
    return "unmarked"


def is_future(tense: Tense) -> bool:
    return tense in ("future", "likely future")


def tie(text: str, previous: Expression, expression: Expression) -> Tie | None:
    """How an expression is bound to the one before it: 15日至17日, 4日和7日, 12日（周一）."""
    if expression.start - previous.end > 16:
        return None
    between = text[previous.end : expression.start]
    if _RANGE.fullmatch(between):
        return "range"
    if _LIST.fullmatch(between):
        return "list"
    return "gloss" if between.strip() in ("", "（", "(", "是", "即", "，即") else None


def dates_a_statement(text: str, expression: Expression) -> bool:
    return _SAYING.match(text, expression.end) is not None


def follows_its_subject(text: str, expression: Expression) -> bool:
    """Whether a time stands after a noun, as in 部长下午表示, and not after a pause or a preposition."""
    clause = _clause_before(text, expression.start)
    return len(clause) > 1 and not clause.endswith(tuple("于在到至从的约了"))


def may_be_vague(expression: Expression) -> bool:
    """当年 and 此时 name a time only just after one. Elsewhere they mean no more than "back then"."""
    return len(expression.steps) == 1 and expression.noun in (
        "当年",
        "那年",
        "那一年",
        "此时",
        "这时",
        "这时候",
        "此刻",
    )


def is_from_announcement(expression: Expression) -> bool:
    """即日 is the day on which something was announced, as 今天 is in a quotation."""
    return expression.noun == "即日"


def zone(expression: Expression) -> str | None:
    """当地时间, 北京时间."""
    return expression.modifier[:4] if "时间" in expression.modifier else None


def is_compared(text: str, expression: Expression) -> bool:
    return _COMPARED.search(text[max(expression.start - 2, 0) : expression.start]) is not None


def is_aside(text: str, expression: Expression) -> bool:
    """A time that is named for comparison or as a starting point, and not as the time of the story."""
    if isinstance(expression.steps[-1], SamePeriod) or is_stamp(text, expression.start, expression.end):
        return True
    if is_bracketed(text, expression) and text[expression.end + 1 : expression.end + 2] in ("", "\n"):
        return True  # The date of a photograph, at the end of its caption.
    return is_compared(text, expression) or _SINCE.match(text, expression.end) is not None


def is_bracketed(text: str, expression: Expression) -> bool:
    return text.endswith(("（", "("), 0, expression.start) and text.startswith(("）", ")"), expression.end)


def quotations(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in _QUOTE.finditer(text)]


def opens_a_year(expression: Expression) -> bool:
    """1—10月 and 前三季度 report on months that are over."""
    first = expression.steps[0]
    return isinstance(first, AnchoredLength) or (expression.noun == "#" and first == Pick("month", 1, "year"))
