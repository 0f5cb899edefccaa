"""Publication dates, as publishers and spreadsheets write them.

Every part of the value must be understood. A lenient parser that skips what it does not know gives a wrong date
without a word, and with it a wrong value for every relative time in the text. Dates in Chinese are read by the
grammar of `tkg.times`; this module has the forms of machines and of English.
"""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from tkg.errors import InputError, UsageError
from tkg.zh.publishing import MAIL_DATE, MONTHS

DEFAULT_ZONE = "Asia/Shanghai"

_UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_YEARS = range(1800, 2200)
_LONGEST = 100

_ZONE_HOURS = {
    **dict.fromkeys(["z", "ut", "utc", "gmt"], 0),
    **dict.fromkeys(["cst", "bjt", "hkt", "sgt"], 8),
    **{"jst": 9, "kst": 9, "cet": 1, "cest": 2, "msk": 3},
    **{"est": -5, "edt": -4, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7},
}
_MONTH_NAMES = [
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
]  # fmt: skip

_WEEKDAY = re.compile(r"\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?")
_ZONE_NAME = re.compile(rf"(?<![a-z])(?:{'|'.join(_ZONE_HOURS)})(?![a-z])")
_ZONE_COMMENT = re.compile(r"(?<=\d)\s*(?:\([^\d()]+\)|\[[a-z_/]+\])$")
_CLOCK = re.compile(
    r"""(?:(?<=\d)t|\bat\s)?
    (?P<hour>\d{1,2})
    (?: :(?P<minute>\d{1,2})(?::(?P<second>\d{1,2})(?:[.,]\d+)?)? | (?=\s*[ap]m\b))
    (?:\s*(?P<half>[ap])\.?m\b\.?)?
    (?:\s*(?P<sign>[+-])(?P<zone_hours>\d{1,2}):?(?P<zone_minutes>[0-5]\d)?(?!\d))?""",
    re.VERBOSE,
)
_TRAILING_ZONE = re.compile(rf"(?:\s*\(?(?P<zone>(?:{'|'.join(_ZONE_HOURS)})? ?(?:\+[\d:]+| -\d\d:?\d\d)?)\)?)$")
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/. ] ?(\d\d?) ?[-/. ] ?(\d\d?) ?\.?|(\d{4})(\d\d)(\d\d)")
_THREE_NUMBERS = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d\d|\d{4})")
_DAY_FIRST = re.compile(r"(?P<day>\d\d?)(?:st|nd|rd|th)?[-/ ]?(?P<month>[a-z]{3,9})\.?[-/ ]?(?P<year>\d\d|\d{4})")
_MONTH_FIRST = re.compile(r"(?P<month>[a-z]{3,9})\.?[-/ ]?(?P<day>\d\d?)(?:st|nd|rd|th)?[-/ ](?P<year>\d{4})")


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
    if re.search(r"[+-]\d\d:?\d\d\s*[(\[]", text):
        text = _ZONE_COMMENT.sub("", text)
    if mail := MAIL_DATE.fullmatch(text):
        month = MONTHS.index(mail["month"]) if mail["month"] in MONTHS else int(mail["month"][:-1]) - 1
        text = f"{mail['day']} {dict(enumerate(_MONTH_NAMES)).get(month)} {mail['rest']}"
    if not text.isascii():
        return _read_chinese(text)
    named = _ZONE_NAME.search(text)
    text = _ZONE_NAME.sub(" ", _WEEKDAY.sub(" ", text), count=1).strip()
    clock = _CLOCK.search(text)
    day = _read_day(" ".join(re.sub(r"[,()]", " ", _CLOCK.sub(" ", text, count=1)).split()))
    if not clock:
        return day
    zone = timezone(timedelta(hours=_ZONE_HOURS[named[0]])) if named else None
    if clock["sign"]:
        offset = timedelta(hours=int(clock["zone_hours"]), minutes=int(clock["zone_minutes"] or 0))
        zone = timezone(offset if clock["sign"] == "+" else -offset)
    if (hour := int(clock["hour"])) > 24:
        raise ValueError(text)
    if clock["half"] and hour <= 12:
        hour = hour % 12 + 12 * (clock["half"] == "p")
    start = time(0, int(clock["minute"] or 0), int(clock["second"] or 0))
    return datetime.combine(day, start, zone) + timedelta(hours=hour)


def _read_chinese(text: str) -> date:
    from tkg.times import read_stamp

    zone = found if (found := _TRAILING_ZONE.search(text)) and found["zone"].strip() else None
    if not (moment := read_stamp(text[: zone.start()] if zone else text)):
        raise ValueError(text)
    if zone and isinstance(moment, datetime):
        return _read_words(f"{moment:%Y-%m-%d %H:%M:%S} {zone['zone']}")
    return moment


def _read_day(text: str) -> date:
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
    return [month.startswith(name) for month in _MONTH_NAMES].index(True) + 1
