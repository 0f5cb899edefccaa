"""Rules for the short forms of brokers, sports desks and Taiwan's offices."""

from re import Match

from tkg.times.meaning import Named, Pick, Shift, Steps, Unit
from tkg.zh.numerals import ARABIC
from tkg.zh.timex.dates import REPUBLIC, full_date
from tkg.zh.timex.rules import GAP, SMALL, TO, Rules, whole

RULES = Rules()

OWN_YEARS = "财年|财政年度|会计年度|赛季|球季|学年度?"
"""Years that do not run from January to December. When they do run is not for the grammar to guess."""

_RELATIVE = {"去": -1, "上": -1, "昨": -1, "今": 0, "本": 0, "明": 1, "下": 1}


@RULES.reading(
    r"(?<![A-Za-z0-9])(?:(?P<index>[1-4])(?P<kind>[QH])(?P<year>(?:20)?[0-3][0-9])"
    r"|(?P<year_first>[123][0-9])(?P<kind_last>[QH])(?P<index_last>[1-4]))(?![0-9A-DF-Za-z])",
    "1234",
)
def brokers_period(match: Match[str]) -> Steps | None:
    """1H23, 4Q2023 and 24Q3."""
    year, index = int(match["year"] or match["year_first"]), int(match["index"] or match["index_last"])
    unit: Unit = "quarter" if (match["kind"] or match["kind_last"]) == "Q" else "half"
    return None if unit == "half" and index > 2 else (Named("year", year % 100 + 2000), Pick(unit, index, "year"))


@RULES.reading(
    rf"((?:19|20)?[0-9]{{2}}|1[01][0-9])(?:(?:{TO}|/)[0-9]{{2,4}})?{GAP}年?(?:{OWN_YEARS})|FY ?[0-9]{{2,4}}",
    ARABIC + "F",
)
def own_year(match: Match[str]) -> Steps | None:
    """2024财年, 2023-24赛季, 112学年度, FY24. The parser marks it as having no place on the calendar."""
    return (Shift("year", 0),)


@RULES.reading(r"(?:[本上下新今]一?个?)(?:财年|赛季|球季)|第[一二三四1-4]财季", "本上下新今第")
def relative_own_year(match: Match[str]) -> Steps | None:
    """本赛季, 下一财年, 第三财季."""
    return (Shift("year", 0),)


@RULES.reading(r"(?<![0-9/.])(1[01][0-9])([/.])([01]?[0-9])\2([0-3]?[0-9])(?![0-9]|[/.][0-9])", "1")
def republic_date_in_figures(match: Match[str]) -> Steps | None:
    """113/3/15."""
    valid = 1 <= int(match[3]) <= 12 and 1 <= int(match[4]) <= 31
    return full_date(REPUBLIC + int(match[1]), match[3], match[4]) if valid else None


@RULES.reading(r"(?<=[）)])(1[01][0-9])(0[1-9]|1[0-2])([0-3][0-9])(?=$|\s)", "1")
def sign_off(match: Match[str]) -> Steps | None:
    """The date with which a Taiwanese wire story ends: （编辑：某某）1130306."""
    return full_date(REPUBLIC + int(match[1]), match[2], match[3])


@RULES.reading(rf"([今昨明])[（(](?:{SMALL}月)?({SMALL})[）)][日天]?", "今昨明")
def numbered_day(match: Match[str]) -> Steps | None:
    """今（5）日: the number outranks the word."""
    return Shift("day", _RELATIVE[match[1]]), Pick("day", whole(match[2]), "month")


@RULES.reading(rf"([今本去明上下])[（(]([0-9]{{2,4}}|{SMALL})[）)](年度?|月)", "今本去明上下")
def numbered_year_or_month(match: Match[str]) -> Steps | None:
    """今（113）年, 本（3）月."""
    number = whole(match[2])
    if match[3] == "月":
        return (Shift("month", _RELATIVE[match[1]]),)
    return (Named("year", number if number > 1000 else REPUBLIC + number),)
