"""Publication dates, as publishers and spreadsheets write them.

Every part of the value must be understood. A lenient parser that skips what it does not know gives a wrong date
without a word, and with it a wrong value for every relative time in the text.
"""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from tkg.errors import InputError, UsageError

DEFAULT_ZONE = "Asia/Shanghai"

_UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_YEARS = range(1800, 2200)
_LONGEST = 100

_ZONE_HOURS = {
    **dict.fromkeys(["z", "ut", "utc", "gmt"], 0),
    **dict.fromkeys(["cst", "bjt", "hkt", "sgt", "北京时间", "北京時間", "中国标准时间", "台北時間", "香港時間"], 8),
    **{"jst": 9, "kst": 9, "cet": 1, "cest": 2, "msk": 3},
    **{"est": -5, "edt": -4, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7},
}
_MONTH_NAMES = [
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
]  # fmt: skip
_DIGITS = str.maketrans("〇○零一二两三四五六七八九", "0001223456789")

_NUMERAL = re.compile("(?:[一二三四五]?十[一二三四五六七八九]?|[〇○零一二两三四五六七八九]+)")
_LABEL = re.compile(r"^[\u4e00-\u9fff]{0,4}(?:时间|時間|日期|于|於):?")
_WEEKDAY = re.compile(
    r"(?:星期|礼拜|禮拜|[周週])[一二三四五六日天]|\([一二三四五六日]\)"
    r"|\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?"
)
_ZONE_NAME = re.compile(rf"(?<![a-z])(?:{'|'.join(_ZONE_HOURS)})(?![a-z])")
_ZONE_COMMENT = re.compile(r"(?<=\d)\s*(?:\([^\d()]+\)|\[[a-z_/]+\])$")
_CLOCK = re.compile(
    r"""(?:(?P<part>凌晨|清晨|早上|早晨|上午|中午|下午|傍晚|晚上|晚间|晚間|晚)\s*|(?<=\d)t|\bat\s)?
    (?P<hour>\d{1,2})
    (?: :(?P<minute>\d{1,2})(?::(?P<second>\d{1,2})(?:[.,]\d+)?)?
      | [时時点點](?:(?P<minutes>\d{1,2})分?(?:(?P<seconds>\d{1,2})秒)?)?
      | (?=\s*[ap]m\b))
    (?:\s*(?P<half>[ap]\.?m\b\.?|上午|下午))?
    (?:\s*(?P<sign>[+-])(?P<zone_hours>\d{1,2}):?(?P<zone_minutes>[0-5]\d)?(?!\d))?""",
    re.VERBOSE,
)
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/. 年] ?(\d\d?) ?[-/. 月] ?(\d\d?) ?[日号號.]?|(\d{4})(\d\d)(\d\d)")
_REPUBLIC_YEAR = re.compile(r"(?:中[华華])?民[国國] ?(\d{1,3}) ?年")
_THREE_NUMBERS = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d\d|\d{4})")
_DAY_FIRST = re.compile(
    r"(?P<day>\d\d?)(?:st|nd|rd|th)?[-/ ]?(?P<month>[a-z]{3,9}|\d\d?月)\.?[-/ ]?(?P<year>\d\d|\d{4})"
)
_MONTH_FIRST = re.compile(
    r"(?P<month>[a-z]{3,9}|\d\d?月)\.?[-/ ]?(?P<day>\d\d?)(?:st|nd|rd|th|日)?[-/ ](?P<year>\d{4})"
)


class _AmbiguousError(ValueError):
    """Holds the readings."""


def parse_published(value: object, zone: str = DEFAULT_ZONE) -> str:
    """`2021-03-15`, `2021-03-15T20:00` or `2021-03-15T20:00:30`, on the clocks of `zone`."""
    clocks = zone_named(zone)
    try:
        moment = value if isinstance(value, date) else _read(value)
        if isinstance(moment, datetime) and moment.tzinfo:
            moment = moment.astimezone(clocks).replace(tzinfo=None)
        if isinstance(moment, datetime) and moment.replace(tzinfo=clocks).timestamp() == 0:
            raise ValueError("what publishing systems write for no date")
        if moment.year not in _YEARS:
            raise ValueError("no year of news")
    except _AmbiguousError as error:
        readings = " or ".join(error.args)
        raise InputError(f"the publication date {value!r} is ambiguous: {readings}; write the year first") from None
    except (ValueError, OverflowError):
        shown = str(value)[:_LONGEST]
        raise InputError(f"cannot read the publication date {shown!r}; write it like 2021-03-15 20:00") from None
    if isinstance(moment, datetime):
        return moment.isoformat(timespec="seconds" if moment.second else "minutes")
    return moment.isoformat()


def zone_named(name: str) -> tzinfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, TypeError, OSError):
        raise UsageError(f"unknown time zone {name!r}; give a name such as Asia/Shanghai or UTC") from None


def _read(value: object) -> date:
    if not isinstance(value, str | int | float) or len(str(value)) > _LONGEST:
        raise ValueError(value)
    text = unicodedata.normalize("NFKC", str(value)).strip()
    if re.fullmatch(r"\d+(\.\d+)?", text):
        return _read_number(text)
    if re.fullmatch(r"\d{4}-\d\d-\d\d(T.+)?|\d{8}T.+", text):
        with suppress(ValueError):
            return datetime.fromisoformat(text) if "T" in text else date.fromisoformat(text)
    return _read_words(text.lower())


def _read_number(text: str) -> date:
    digits, number = text.partition(".")[0], float(text)
    if len(digits) == 5:
        moment = _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
        return moment.date() if number.is_integer() else moment
    if len(digits) == 8:
        return date.fromisoformat(digits)
    written = None
    if len(digits) in (10, 12, 14) and int(digits[:4]) in range(1900, _YEARS.stop):
        with suppress(ValueError):
            written = datetime.fromisoformat(f"{digits[:8]}T{digits[8:]}")
    if len(digits) in (9, 10):
        counted = _UNIX_EPOCH + timedelta(seconds=int(digits))
        if written:
            raise _AmbiguousError(f"{written:%Y-%m-%d %H:%M}", f"{counted:%Y-%m-%d} in Unix seconds")
        return counted
    if written:
        return written
    if len(digits) in (12, 13):
        return _UNIX_EPOCH + timedelta(milliseconds=int(digits))
    raise ValueError(text)


def _read_words(text: str) -> date:
    text = _WEEKDAY.sub(" ", text)
    if re.search(r"[+-]\d\d:?\d\d\s*[(\[]", text):
        text = _ZONE_COMMENT.sub("", text)
    named = _ZONE_NAME.search(text)
    text = _LABEL.sub("", _ZONE_NAME.sub(" ", text, count=1).strip())
    text = _NUMERAL.sub(_arabic, text).replace("半", "30分")
    clock = _CLOCK.search(text)
    day = _read_day(" ".join(re.sub(r"[,()]", " ", _CLOCK.sub(" ", text, count=1)).split()))
    if not clock:
        return day
    zone = timezone(timedelta(hours=_ZONE_HOURS[named[0]])) if named else None
    if clock["sign"]:
        offset = timedelta(hours=int(clock["zone_hours"]), minutes=int(clock["zone_minutes"] or 0))
        zone = timezone(offset if clock["sign"] == "+" else -offset)
    minute, second = int(clock["minute"] or clock["minutes"] or 0), int(clock["second"] or clock["seconds"] or 0)
    hours = _hours(int(clock["hour"]), clock["part"] or clock["half"] or "")
    return datetime.combine(day, time(0, minute, second), zone) + timedelta(hours=hours)


def _arabic(numeral: re.Match[str]) -> str:
    tens, ten, units = numeral[0].translate(_DIGITS).partition("十")
    return f"{tens or 1}{units or 0}" if ten else tens


def _hours(hour: int, part: str) -> int:
    """Hours since the day began."""
    if hour > 24:
        raise ValueError(hour)
    if not part or hour > 12:
        return hour
    if part == "中午":
        return hour + 12 if hour < 3 else hour
    if part.startswith("晚") and hour == 12:
        return 24
    return hour % 12 + (12 if part.startswith(("p", "下", "傍", "晚")) else 0)


def _read_day(text: str) -> date:
    text = _REPUBLIC_YEAR.sub(lambda year: f"{int(year[1]) + 1911}年", text)
    text = re.sub(r"^\d\d(?=年)", lambda year: str(_year(year[0])), text)
    if match := _YEAR_FIRST.fullmatch(text):
        return date(*(int(number) for number in match.groups() if number))
    if match := _DAY_FIRST.fullmatch(text) or _MONTH_FIRST.fullmatch(text):
        return date(_year(match["year"]), _month(match["month"]), int(match["day"]))
    if not (match := _THREE_NUMBERS.fullmatch(text)):
        raise ValueError(text)
    a, b, c = match.groups()
    readings = set()
    for year, month, day in (c, a, b), (c, b, a), (a, b, c):
        with suppress(ValueError):
            readings.add(date(_year(year), int(month), int(day)))
    if len(readings) > 1:
        raise _AmbiguousError(*sorted(map(str, readings)))
    if not readings:
        raise ValueError(text)
    return readings.pop()


def _year(digits: str) -> int:
    return int(digits) if len(digits) == 4 else datetime.strptime(digits, "%y").year


def _month(name: str) -> int:
    if name.endswith("月"):
        return int(name[:-1])
    return [month.startswith(name) for month in _MONTH_NAMES].index(True) + 1
