"""Rules for the numbered pieces of a date."""

import re
from re import Match

from tkg.times.meaning import Clock, Named, Nth, Pick, Shift, Steps, Unit, Vague
from tkg.zh.numerals import ARABIC, is_spelled_out
from tkg.zh.timex.rules import COUNTERS, GAP, NUMERALS, SMALL, TO, Rules, after, before, whole
from tkg.zh.timex.words import WEEKDAYS, WEEKEND

RULES = Rules()

REPUBLIC = 1911
"""The year before the first of the Republic, by which Taiwan counts."""

YEAR = (
    r"(?:[0-9]{1,4}|[零〇○一二三四五六七八九][零〇○O0一二三四五六七八九]{1,3}"
    r"|[一二两]千[零一二三四五六七八九十百]{0,5})"
)
_ERA_YEAR = r"(?:[0-9]{1,4}|[零〇○一二两三四五六七八九十百千]{1,7}|元)"
_MONTH_FOLLOWS = re.compile(
    rf"{GAP}(?:{SMALL}{GAP}月|年?[初底末]|[春夏秋冬]|除夕|元旦|国庆|中秋|端午|[上下]半年|第?[一二三四]季度)"
)
_LENGTH_BEFORE = re.compile(r"(?:距今|长达|历时|历经|已有|已经|超过|将近|持续|延续|连续|跨越|[约近达逾了有])$")
_LENGTH_AFTER = re.compile(r"多|之久|的?(?:历史|时间|文明|树龄)|间的|一遇")
_ZEROS = str.maketrans("O0", "〇〇")
_YEAR_BEFORE = re.compile(r"(?:[于自从在（(]|^)$")
_PERSON_BEFORE = re.compile(r"(?:[我你他她们是于，。]|^)$")
_YEAR_AFTER = re.compile(r"出生|生人|毕业|入[学职党伍]|参加工作|结婚|成立|去世")
_REPUBLIC_BEFORE = re.compile(rf"(?:(?<![高低多少大小长短等当近])于|[自从]|截至|1[01][0-9]年?(?:{TO}|、))$")
_REPUBLIC_AFTER = re.compile(rf"{SMALL}月|起|[初底](?![步级])|[上下]半年|第[一二三四1-4]季|{TO}1[01][0-9]年")
_COUNTS_BY_REPUBLIC = re.compile(r"民国[0-9]{2,3}年|(?<![0-9])1[01][0-9]年[0-9]{1,2}月|[）)]1[01][0-9]{5}(?![0-9])")
_REIGNS = {
    "建安": 195, "贞观": 626, "开元": 712, "天宝": 741, "宣德": 1425, "景泰": 1449, "成化": 1464, "弘治": 1487,
    "民国": REPUBLIC, "中华民国": REPUBLIC,
    "洪武": 1367, "永乐": 1402, "嘉靖": 1521, "万历": 1572, "崇祯": 1627, "顺治": 1643,
    "康熙": 1661, "雍正": 1722, "乾隆": 1735, "干隆": 1735, "嘉庆": 1795, "道光": 1820, "咸丰": 1850, "同治": 1861,
    "光绪": 1874, "宣统": 1908, "明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018,
}  # fmt: skip
_ORDINAL_UNITS: dict[str, Unit] = {
    "天": "day", "日": "day", "周": "week", "星期": "week", "礼拜": "week",
    "月": "month", "季度": "quarter", "年": "year",
}  # fmt: skip


def full_date(year: int, month: str, day: str | None = None) -> Steps:
    steps = Named("year", year), Pick("month", whole(month), "year")
    return steps if day is None else (*steps, Pick("day", whole(day), "month"))


@RULES.reading(rf"(1[01][0-9])(?:年度?(?![前后来内]|[以之][前后内])|(?={TO}1[01][0-9]年))", "1")
def republic_year(match: Match[str]) -> Steps | None:
    """Taiwan's papers leave 民国 out: 108年5月, 于106年间, 112年度."""
    named = _REPUBLIC_BEFORE.search(before(match)) or _REPUBLIC_AFTER.match(after(match)) or match[0].endswith("度")
    return (Named("year", REPUBLIC + int(match[1])),) if named and not _LENGTH_AFTER.match(after(match)) else None


@RULES.reading(r"民国 ?([0-9]{2,3})([-/.])([0-9]{1,2})\2([0-9]{1,2})(?![0-9])", "民")
def republic_date(match: Match[str]) -> Steps | None:
    return full_date(REPUBLIC + int(match[1]), match[3], match[4])


@RULES.reading(rf"({YEAR}){GAP}年度?(?!代)")
def year(match: Match[str]) -> Steps | None:
    """2008年, 九八年. A count of years is written alike, so the words around it decide."""
    digits = match[1] if match[1].isascii() else match[1].translate(_ZEROS)
    number = whole(digits)
    counted = _LENGTH_BEFORE.search(before(match)) or _LENGTH_AFTER.match(after(match))
    certain = _MONTH_FOLLOWS.match(after(match)) and (not counted or "月" in after(match, 3))
    if len(digits) == 2 and "千" not in digits:
        spelled = is_spelled_out(digits) and "两" not in digits and number % 10 != number // 10 + 1
        or_so = is_spelled_out(digits) and not spelled and before(match, 1) not in ("于", "自")  # 七八年
        likely = number >= 60 and number % 10 and _YEAR_BEFORE.search(before(match)) and not (counted or or_so)
        likely = likely and not after(match).startswith(("前", "后", "来", "内", "间", "里", "中"))
        of_a_life = number > 10 and _YEAR_AFTER.match(after(match)) and _PERSON_BEFORE.search(before(match))
        named = certain or spelled or digits[0] == "0" or likely or of_a_life
        nearby = match.string[max(match.start() - 1000, 0) : match.end() + 1000]
        if named and number >= 60 and _COUNTS_BY_REPUBLIC.search(nearby):
            return (Named("year", REPUBLIC + number),)
        return (Pick("year", number, "century"),) if named else None
    if number < 100 or 198 <= number <= 203:
        return None  # 202年 is a year of our time with a digit lost; the third century is written with 公元.
    if certain or is_spelled_out(digits):
        return (Named("year", number),)
    ago = re.match("前(?!后)" if number == 2000 else "以?前(?!后)", after(match)) and not before(match).endswith("到")
    if number % 100 == 0 and number not in (1900, 2100) and (counted or ago or "千" in digits):
        return None
    if number < 1900 and before(match).endswith(("距今", "长达", "历时", "历经", "已有")):
        return None
    if number < 1000:
        if number < 120:
            return None
        unround = number % (50 if number > 300 else 10)
        likely = unround and _YEAR_BEFORE.search(before(match)) and not counted and after(match)[:1] != "前"
        return (Named("year", number),) if likely else None
    return (Named("year", number),) if number <= 2200 and (number >= 1900 or number % 500) else None


@RULES.reading(rf"(?:公元|西元)(前)?{GAP}({_ERA_YEAR}){GAP}(年|世纪)", "公西")
def common_era(match: Match[str]) -> Steps | None:
    number = 1 if match[2] == "元" else whole(match[2])
    if match[3] == "世纪":
        return (Named("century", -number * 100 if match[1] else (number - 1) * 100),) if number > 0 else None
    return (Named("year", -number if match[1] else number),) if number >= 0 else None


@RULES.reading(r"(?<![一-鿿])前([0-9]{3,4})年|(?<=[至到于])前([0-9]{3,4})年", "前")
def short_before_common_era(match: Match[str]) -> Steps | None:
    """The 前476年 of 公元前770年至前476年."""
    number = int(match[1] or match[2])
    return (Named("year", -number),) if number % 50 else None


@RULES.reading(rf"({'|'.join(_REIGNS)}){GAP}({_ERA_YEAR}){GAP}年度?", "".join(name[0] for name in _REIGNS))
def reign_year(match: Match[str]) -> Steps | None:
    number = 1 if match[2] == "元" else whole(match[2])
    return (Named("year", _REIGNS[match[1]] + number),) if 0 < number < 200 else None


@RULES.reading(rf"({SMALL}){GAP}世纪")
def century(match: Match[str]) -> Steps | None:
    return (Named("century", (whole(match[1]) - 1) * 100),) if whole(match[1]) > 0 and match[1] != "两" else None


@RULES.reading(
    rf"([12][0-9]{{2}}0|[0-9]0|[一二][〇零○一二三四五六七八九]{{2}}[〇零○]|[二三四五六七八九]{{1,2}}[十〇零]){GAP}年代"
)
def decade(match: Match[str]) -> Steps | None:
    if len(match[1]) == 4:
        return (Named("decade", whole(match[1])),)
    return (Pick("decade", whole(match[1][0]), "century"),)


@RULES.reading(
    r"([12][0-9]{3})([-/.／．－—·])([0-9]{1,2})\2([0-9]{1,2})(?:(?![0-9]|[./][0-9])日?|(?=[0-9]{2}[:：][0-9]{2}))", "12"
)
def numeric_date(match: Match[str]) -> Steps | None:
    return full_date(int(match[1]), match[3], match[4])


@RULES.reading(r"((?:19|20)[0-9]{2})( ?)(0[1-9]|1[0-2])\2([0-3][0-9])(?! ?[0-9](?![0-9]?:))", "12")
def compact_date(match: Match[str]) -> Steps | None:
    """20231123, 2023 11 23."""
    return full_date(int(match[1]), match[3], match[4])


@RULES.reading(r"([0-9]{1,2})([-/])([0-9]{1,2})\2((?:19|20)[0-9]{2})(?![0-9])", ARABIC)
def year_last(match: Match[str]) -> Steps | None:
    """3/15/2021, and 15/3/2021 where the first number can be no month."""
    month, day = (match[3], match[1]) if int(match[1]) > 12 else (match[1], match[3])
    return full_date(int(match[4]), month, day)


@RULES.reading(r"((?:19|20)[0-9]{2})[-/.](0[1-9]|1[0-2]|[1-9])(?![0-9]|[-/.](?![12][0-9]{3}[-/.])[0-9])月?", "12")
def numeric_month(match: Match[str]) -> Steps | None:
    return full_date(int(match[1]), match[2])


@RULES.reading(r"(1[0-2]|0?[1-9])([-/.／])([12][0-9]|3[01]|0?[1-9])(?![0-9月年季时点]|(?:[/.]|\2)[0-9])[日号]?", ARABIC)
def numeric_day(match: Match[str]) -> Steps | None:
    if "-" in match[0] and match[0][-1] in "日号" and match[1][0] != "0":
        return None  # 3-5日 is a range of days.
    return Pick("month", int(match[1]), "year"), Pick("day", int(match[3]), "month")


@RULES.reading(r"((?:19|20)[0-9]{2})(?=[“QH一-鿿：]| [A-Z一-鿿]|$)(?! ?年)", "12")
def bare_year(match: Match[str]) -> Steps | None:
    """2025世界机器人大会."""
    return (Named("year", int(match[1])),)


@RULES.reading(rf"第?([一二三四1-4]){GAP}个?季度|第([一二三四1-4])季(?!度)|Q([1-4])(?![0-9])", "第一二三四1234Q")
def quarter(match: Match[str]) -> Steps | None:
    if "个" in match[0] and match[0][0] != "第":
        return None
    return (Pick("quarter", whole(match[1] or match[2] or match[3]), "year"),)


@RULES.reading(r"(?<=[0-9]年)半年度", "半")
def interim(match: Match[str]) -> Steps | None:
    """2018年半年度."""
    return (Pick("half", 1, "year"),)


@RULES.reading(r"(?<=[0-9年 ])H([12])(?![0-9A-Za-z])", "H")
def half(match: Match[str]) -> Steps | None:
    return (Pick("half", int(match[1]), "year"),) if re.search("[0-9]{4}[年 ]?$", before(match)) else None


@RULES.reading(r"([一二三四五六七八])(?=([二三四五六七八九])月)")
def first_of_two_months(match: Match[str]) -> Steps | None:
    """七八月份 is July and August."""
    return (Pick("month", whole(match[1]), "year"),) if whole(match[2]) == whole(match[1]) + 1 else None


@RULES.reading(
    rf"(?<=[周期拜][一二三四五][-~～至到])([二三四五六日])(?![{NUMERALS}个天点时月日号周本])", "二三四五六日"
)
def last_weekday_of_range(match: Match[str]) -> Steps | None:
    """周一至五."""
    if before(match, 1) == "到" and after(match, 1).isalpha():
        return None  # 周一到三亚.
    return (Pick("day", WEEKDAYS[match[1]], "week"),)


@RULES.reading(rf"({SMALL}){GAP}月份?")
def month(match: Match[str]) -> Steps | None:
    return None if match[1] == "两" else (Pick("month", whole(match[1]), "year"),)


@RULES.reading(rf"({SMALL}){GAP}[日号]")
def day(match: Match[str]) -> Steps | None:
    return None if match[1] == "两" else (Pick("day", whole(match[1]), "month"),)


@RULES.reading(
    rf"(?<=月)({SMALL})(?:(?=$|[，。、；,;）)\s]|[上下中]午|[早晚凌那这当]|[到至]{SMALL}月)"
    rf"|(?<=十[一二三四五六七八九])(?![{NUMERALS}{COUNTERS}届大中国城省市县区]))"
)
def day_without_its_word(match: Match[str]) -> Steps | None:
    """五月十二."""
    return (Pick("day", whole(match[1]), "month"),) if 0 < whole(match[1]) <= 31 else None


@RULES.reading(r"(?<=[至于到])今(?![明年])", "今")
def until_now(match: Match[str]) -> Steps | None:
    return (Vague("PRESENT_REF", "before"),)


@RULES.reading(r"([昨今明])(?=[今明后]两?([天日年]))|(?<=[昨今明])([今明后])两?([天日年])", "昨今明后")
def paired_word(match: Match[str]) -> Steps | None:
    """今明两天 is today and tomorrow."""
    unit: Unit = "year" if (match[2] or match[4]) == "年" else "day"
    return (Shift(unit, "昨今明后".index(match[1] or match[3]) - 1),)


@RULES.reading(rf"({SMALL})(?={GAP}(?:{TO}|[、和]){GAP}({SMALL}){GAP}([月日号时点]|季度|世纪|年代))")
def start_of_range(match: Match[str]) -> Steps | None:
    """The 1 of 1—3月 takes its unit from the end of the range."""
    number = whole(match[1])
    if (before(match).endswith("第") and match[3] != "季度") or (
        number >= whole(match[2]) and not before(match).endswith(("月", "年"))
    ):
        return None
    meanings: dict[str, Steps] = {
        "月": (Pick("month", number, "year"),),
        "日": (Pick("day", number, "month"),),
        "号": (Pick("day", number, "month"),),
        "季度": (Pick("quarter", number, "year"),),
        "世纪": (Named("century", (number - 1) * 100),),
        "年代": (Pick("decade", number // 10, "century"),),
    }
    return meanings.get(match[3], (Clock(number),))


@RULES.reading(rf"([12][0-9]{{3}})(?={GAP}(?:{TO}|[、/和]){GAP}[12][0-9]{{3}}{GAP}(?:年|冰?雪季))", "12")
def start_of_years(match: Match[str]) -> Steps | None:
    return (Named("year", int(match[1])),)


@RULES.reading(
    rf"(?<=[（(])[12][0-9]{{3}}(?={TO}[12][0-9]{{3}}[）)])"
    r"|(?<=[（(][12][0-9]{3}[-—–－~～])[12][0-9]{3}(?=[）)])",
    "12",
)
def year_of_life(match: Match[str]) -> Steps | None:
    """鲁迅（1881—1936）."""
    around = re.findall("[0-9]{4}", before(match, 6) + match[0] + after(match, 6))
    return (Named("year", int(match[0])),) if 0 < int(around[-1]) - int(around[0]) < 120 else None


@RULES.reading(
    rf"(?:(?:倒数)?第({SMALL}|[0-9]{{3}})|(最后)一?|[首头]一?)个?"
    r"(?:(?:周|星期|礼拜)([一二三四五六日天末])|(天|日|周|星期|礼拜|月|季度|年))",
    "第最首头倒",
)
def ordinal(match: Match[str]) -> Steps | None:
    index = -1 if match[2] else whole(match[1] or "1") * (-1 if match[0][0] == "倒" else 1)
    if match[3] == "末":
        return (Nth(WEEKEND.unit, index, 6),)
    if match[3]:
        return (Nth("day", index, WEEKDAYS[match[3]]),)
    return (Nth(_ORDINAL_UNITS[match[4]], index),) if index else None
