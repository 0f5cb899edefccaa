"""Rules for lengths of time and what is made of them: offsets, stretches and recurrences."""

import re
from dataclasses import replace
from re import Match

from tkg.times.meaning import AnchoredLength, Every, Length, Offset, Steps, Unit
from tkg.zh.numerals import ARABIC, is_spelled_out, read_number
from tkg.zh.timex.rules import GAP, NUMERALS, SMALL, TO, Rules, after, before

RULES = Rules()

_UNITS: dict[str, tuple[Unit, int]] = {
    "世纪": ("year", 100), "周年": ("year", 1), "年头": ("year", 1), "年": ("year", 1), "载": ("year", 1),
    "季度": ("month", 3), "季": ("month", 3),
    "月": ("month", 1), "星期": ("week", 1), "礼拜": ("week", 1), "周": ("week", 1), "昼夜": ("day", 1),
    "工作日": ("day", 1), "交易日": ("day", 1), "自然日": ("day", 1), "天": ("day", 1), "日": ("day", 1),
    "时辰": ("hour", 2), "小时": ("hour", 1), "钟头": ("hour", 1), "刻钟": ("minute", 15), "分钟": ("minute", 1),
    "分": ("minute", 1), "秒钟": ("second", 1), "秒": ("second", 1),
}  # fmt: skip
_FINER: dict[Unit, tuple[Unit, int]] = {
    "year": ("month", 12), "month": ("day", 30), "week": ("day", 7), "day": ("hour", 24), "hour": ("minute", 60),
    "minute": ("second", 60),
}  # fmt: skip
_ORDER = [*_FINER, "second"]
_NEED_COUNTER = ("世纪", "季度", "月", "年头")
_SEVERAL = 9

_COUNT = (
    r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,7}(?:\.[0-9]{1,3})?[万亿]?|[俩仨]"
    r"|[一二两三四五六七八九十百千万][零一二两三四五六七八九十百千万亿]{0,8})"
)
_TERM = re.compile(
    rf"[零又]?(?:(?P<from>{_COUNT}{TO})?(?P<count>{_COUNT})(?P<more>[多余来几])?(?P<myriad>[万亿]多?)?"
    rf"|(?P<several>好几|若干|[数几多])(?P<scale>[十百千万]{{0,2}})|(?P<only_half>半))"
    rf"{GAP}(?P<counter>个)?(?P<half>半)?(?P<over>多)?(?P<unit>{'|'.join(_UNITS)})(?P<and_half>半(?![年个导岛]))?"
)
_STARTS = NUMERALS + "好若数几多半俩仨"
_LEAD = re.compile(r"(?:最近|过去|未来|今后|接下来|将近|大约|不到|不足|至少|再?过|[近约前后上下头这])(?:的)?|")
_TAIL = re.compile(
    r"(?:[一二两三四五六七八九十0-9]{1,2}[夜晚])?(?P<about>多(?![的数元样种次地云阴雨晴雾个名家项条场国省市部])|左右|有余)?(?P<side>[之以]?[前后]|来)?"
)
_NOT_A_SIDE = re.compile(
    r"前(?:[后往线锋夕列景所]|提(?![出交供起到醒名])|来(?![沪京华港台到]))|后[续来果方勤悔备期者]|来[自到源访看说回临华]"
)
_WAITS = re.compile(r"(?:[我你他她咱们等]|打算|准备|计划)$")
_SENTENCE = re.compile(
    r"(?:徒刑|拘役|拘留|管制|[求减缓判服获量加]刑|判处|[改轻重]判|判[囚监]|监禁|入狱|[羁延]押|[役刑]期均?[为是]|应执行)"
    r"各?(?:[0-9一二两三四五六七八九十年个月日]{2,6}[、至到和及])*$"
)
_PERIOD_BEFORE = re.compile(
    r"(?:延[长期]|一连|连续|为期|长达|隔离|检疫|休战|停[业牌课工产]|期限[为是]?|超过|需时?|[要再]多)$"
)
_LASTED = re.compile(r"(?:[了达时续经过隔用有在的]|距今|时间)$")


def is_term(left: str) -> bool:
    """Whether the words before a number of 月 or 日 make it a length, as in 有期徒刑6月 and 延长14日."""
    return bool(_SENTENCE.search(left) or _PERIOD_BEFORE.search(left))


def read_length(text: str, start: int) -> tuple[Length, int] | None:
    """The length that starts at an offset, such as 1小时30分 or 两年半, and where it ends."""
    amounts: dict[Unit, int] = {}
    counted, about, working, milliseconds, end = True, False, False, 0, start
    while counted and (term := _TERM.match(text, end + (bool(amounts) and text.startswith(" ", end)))):
        unit, size = _UNITS[term["unit"]]
        if amounts and _ORDER.index(unit) <= _ORDER.index(next(reversed(amounts))):
            break
        if not _is_length(term, bool(amounts), text[max(start - 30, 0) : start]):
            break
        amount, counted = _amount(term)
        about = about or any(term.group("more", "over"))
        working = term["unit"] in ("工作日", "交易日")
        milliseconds = round(amount % 1 * 1000) if unit == "second" else 0
        _add(amounts, unit, amount * size)
        end = term.end()
    return (Length(tuple(amounts.items()), counted, about, working, milliseconds), end) if amounts else None


def _is_length(term: Match[str], follows: bool, left: str) -> bool:
    if term["unit"] == "季":
        return left.endswith("前") and term["count"] in ("两", "二", "三", "2", "3")
    if term["unit"] == "日" and after(term).startswith(("圆", "元", "币", "常")):
        return False
    if term["unit"] in ("月", "日") and term["count"] and _SENTENCE.search(left):
        return not _names_a_day(term)
    if term["unit"] == "月" and follows and re.fullmatch("[1-9]年", term.string[term.start() - 2 : term.start()]):
        return not term.string[term.start() - 3 : term.start() - 2].isdigit() or bool(term["counter"])
    if term["unit"] == "分":
        seconds = _TERM.match(term.string, term.end())
        halved = term["and_half"] and not after(term, 1).isalpha()
        return bool(follows or halved or (seconds and seconds["unit"] == "秒"))
    if term["unit"] == "载":
        return "十" in term[0] and not after(term).startswith(("客", "重", "人", "货"))
    count, ranged = term["count"] or "", term["from"] is not None
    if (
        term["unit"] == "年"
        and (_names_a_year(count) or (ranged and _names_a_year(term["from"][:-1])))
        and not term["more"]
    ):
        return before(term).endswith(("距今", "长达", "历时", "历经", "已有"))
    if term["unit"] == "日" and count.isdigit() and int(count) <= 31:
        # 15日前 is a deadline, and 1—6日 a range of dates.
        later = after(term).startswith("后") and (int(count) < 10 or int(count) % 5 == 0)
        return not (ranged or follows) and (
            later or not after(term).startswith(("前", "之前", "以前", "后", "多", "来", "左右", "半"))
        )
    if term["unit"] in _NEED_COUNTER and not term["counter"]:
        return count in ("", "两", "俩", "仨") or before(term).endswith("前")
    return not (follows and term["unit"] == "日") and not (term["unit"] in ("日", "天", "年") and term["counter"])


def _names_a_day(term: Match[str]) -> bool:
    """In 羁押3月5日届满 the month has no 个 and a day follows it, so the two are a date."""
    return term["unit"] == "月" and not term["counter"] and bool(re.match(rf"{SMALL}[日号]|[起底初]", after(term)))


def _names_a_year(count: str) -> bool:
    if not count.isdigit():
        return len(count) > 2 and is_spelled_out(count)
    return 1000 < int(count) <= 2200 and (int(count) % 50 != 0 or int(count) in (1900, 1950, 2050, 2100))


def _amount(term: Match[str]) -> tuple[float, bool]:
    """The number of units, and whether the text gives it; if not, the most that it may be."""
    if term["only_half"]:
        return 0.5, True
    if term["several"]:
        scale = read_number(term["scale"] or "一") or 1
        return _SEVERAL * scale * (5 if term["several"] == "多" else 1), False
    number = read_number(term["count"].replace(",", "") + (term["myriad"] or "")[:1])
    if number is None:
        return (read_number(term["count"][1:]) or _SEVERAL * 10) * 2, False
    if is_spelled_out(term["count"]):
        return _SEVERAL, False
    if term["more"] == "几":
        return number + _SEVERAL, False
    return number + (0.5 if term["half"] or term["and_half"] else 0), True


def _add(amounts: dict[Unit, int], unit: Unit, amount: float) -> None:
    """A fraction goes to the next finer unit: 1.5 hours are 1 hour and 30 minutes."""
    fraction = round(amount % 1, 3)
    if int(amount) or not fraction or unit not in _FINER:
        amounts[unit] = int(amount)
    if fraction and unit in _FINER:
        finer, size = _FINER[unit]
        _add(amounts, finer, round(fraction * size, 3) if unit == "week" else round(fraction * size))


def read_phrase(text: str, start: int) -> tuple[Steps, int] | None:
    """A length with the words that tie it to the calendar, and where the phrase ends."""
    lead = _LEAD.match(text, start)
    found = lead and read_length(text, lead.end())
    if not lead or not found:
        return None
    length, end = found
    tail = _TAIL.match(text, end)
    assert tail is not None
    word, side, end = lead[0].removesuffix("的"), tail["side"] or "", tail.end()
    if side and (_NOT_A_SIDE.match(text, end - 1) or text.endswith("周年", 0, found[1])):
        side, end = "", tail.start("side")
    if tail["about"] or word in ("大约", "约", "将近", "不到", "不足", "至少", "近"):
        length = replace(length, about=True)
    unit, amount = length.amounts[0]
    opens_clause = not before(lead, 1).isalnum()
    if word in ("过", "再过"):
        waits = (
            opens_clause or word == "再过" or (_WAITS.search(before(lead)) and text[end : end + 1] in "再就才去来回给")
        )
        return ((Offset(length, 1, "now"),), end) if waits else None
    if word in ("上", "下", "后"):
        return ((AnchoredLength(length, "past" if word == "上" else "future"),), end) if opens_clause else None
    if (
        text.startswith("2000年", start)
        and side not in ("", "前", "来")
        and not before(lead).endswith(("早在", "远在"))
    ):
        return None  # 2000年以前 names the year, where 2000年前 counts back.
    if side.endswith(("前", "后")):
        return (Offset(length, 1 if side.endswith("后") else -1),), end
    if word in ("未来", "今后", "接下来"):
        return (AnchoredLength(length, "future"),), end
    if word in ("前", "头") and unit == "month" and amount <= 12:
        return (AnchoredLength(length, "opening"),), end
    # 近三年 is the last three years, but 历时近三年 and 近40年 are nearly that many.
    recent = word == "近" and unit in _ORDER[:4] and not _LASTED.search(before(lead))
    recent = recent and (amount <= 10 or unit == "day" or text.startswith(("内", "以来", "最", "新"), end))
    if recent or side or word in ("最近", "过去", "这") or (word == "前" and end - start == len(text)):
        return (AnchoredLength(length, "past"),), end
    return (length,), end


PHRASE_STARTS = _STARTS + "最过再未今接将大不至近约前后上下头这"


@RULES.reading(r"([0-9]{1,3}(?:\.[0-9])?)(h|min)(?![A-Za-z0-9/])", ARABIC)
def abbreviated(match: Match[str]) -> Steps | None:
    """24h, 30min."""
    amounts: dict[Unit, int] = {}
    _add(amounts, "hour" if match[2] == "h" else "minute", float(match[1]))
    return (Length(tuple(amounts.items())),)


@RULES.reading(rf"每(?:隔|过|逢)?(?:({_COUNT}|半){GAP})?个?(半)?({'|'.join(_UNITS)})(?<![分])(?!后赛)", "每")
def recurrence(match: Match[str]) -> Steps | None:
    unit, size = _UNITS[match[3]]
    if "逢" in match[0] and match[1]:
        return None  # 每逢5月 names a month.
    if unit in _ORDER[4:] and not match[1] and (re.match("[约达近]?[0-9]", after(match)) or "速" in before(match)):
        return None  # 每小时80公里 is a speed.
    number = 0.5 if match[1] == "半" else read_number(match[1] or "1")
    if not number:
        return None
    amounts: dict[Unit, int] = {}
    _add(amounts, unit, (number + (0.5 if match[2] else 0)) * size)
    return (Every(Length(tuple(amounts.items()))),)
