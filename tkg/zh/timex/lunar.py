"""Rules for dates of the lunar calendar."""

import re
from re import Match

from tkg.times.meaning import Lunar, Named, Steps
from tkg.zh.timex.dates import YEAR
from tkg.zh.timex.rules import NUMERALS, SMALL, TO, Rules, before, whole

RULES = Rules()

_LUNAR_RANGE = re.compile(rf"(?:[月年]初.|[正腊]月.{{2,3}}|除夕|年三十){TO}$")
_LUNAR_MONTHS = {"正": 1, "冬": 11, "腊": 12}
_LUNAR_DAY = (
    r"(?:初[一二三四五六七八九十1-9]|[二三]?十[一二三四五六七八九]?"
    r"|[廿卅][一二三四五六七八九]?|[0-9]{1,2}(?![0-9])|[一二三四五六七八九](?=$|[日号，。、是]))"
)


@RULES.reading(
    rf"([农阴旧夏]历)?(?:({YEAR})年)?(闰)?({SMALL}|[正冬腊])月(?:({_LUNAR_DAY})(?![点时])[日号]?)?",
    NUMERALS + "农阴旧夏闰正冬腊",
)
def lunar_date(match: Match[str]) -> Steps | None:
    calendar, in_year, leap, name, day_name = match.groups()
    # Hong Kong writes Gregorian days with 廿 too, and then adds 日.
    lunar_day = (day_name or "").startswith("初" if match[0][-1] in "日号" else ("初", "廿"))
    if not (calendar or leap or name in _LUNAR_MONTHS or lunar_day):
        return None
    if in_year and not calendar:
        return None
    number = _LUNAR_MONTHS.get(name) or whole(name)
    lunar = Lunar(-number if leap else number, (whole(day_name.removeprefix("初")) or -1) if day_name else None)
    return (Named("year", whole(in_year)), lunar) if in_year else (lunar,)


@RULES.reading(r"(大年|年|[农阴]历)?初([一二三四五六七八九十])|大年(十[一二三四五])", "大年农阴初")
def new_year_day(match: Match[str]) -> Steps | None:
    any_month = match[1] in ("农历", "阴历") or (not match[1] and match[2] and _LUNAR_RANGE.search(before(match)))
    return (Lunar(None if any_month else 1, whole(match[2] or match[3])),)


@RULES.reading(r"大年((?:二十|廿)[三四五六七八九])", "大")
def day_before_new_year(match: Match[str]) -> Steps | None:
    return (Lunar(12, whole(match[1]), festival=True),)
