"""An event's bounds, put briefly."""

from calendar import monthrange
from datetime import datetime
from zoneinfo import ZoneInfo

from tkg.questions.answers import Row
from tkg.times.interval import Interval


def period(earliest: str | None, latest: str | None) -> str:
    """`2024-03`, `2024-03-05 14:28`, `2024-03-05 18:00 ~ 23:59`, `~ 2024-03-07`, or `?`."""
    first_day, _, first_time = (earliest or "").partition("T")
    last_day, _, last_time = (latest or "").partition("T")
    from_midnight, to_midnight = first_time == "00:00:00", last_time == "23:59:59"
    if from_midnight and to_midnight:
        first_day, last_day = _whole_months(first_day, last_day)
        return first_day if first_day == last_day else f"{first_day} ~ {last_day}"
    opens = first_time.removesuffix(":00")
    closes = last_time[:5] if last_time.endswith((":00", ":59")) else last_time
    if first_day == last_day:
        return (f"{first_day} {opens}" if opens == closes else f"{first_day} {opens} ~ {closes}").strip() or "?"
    first = first_day if from_midnight else f"{first_day} {opens}"
    last = last_day if to_midnight else f"{last_day} {closes}"
    return f"{first} ~ {last}".strip()


def days(earliest: str | None, latest: str | None) -> str:
    """The same without hours, as a timeline prints it."""
    first, last = (bound and bound.partition("T")[0] for bound in (earliest, latest))
    return period(first and f"{first}T00:00:00", last and f"{last}T23:59:59")


def is_timed(row: Row) -> bool:
    """Whether its hour is known, and not only a part of its day."""
    return bool(row.earliest and row.latest and row.earliest.partition(":")[0] == row.latest.partition(":")[0])


def when(row: Row) -> str:
    """A row's days, with the time where that is known to the hour."""
    if row.earliest and is_timed(row):
        return row.earliest.rpartition(":")[0].replace("T", " ")
    return days(row.earliest, row.latest)


def last_reported(row: Row, zone: str) -> datetime:
    """When the newest of a row's reports appeared. Undated ones count as of 1970, so that the result never varies."""
    newest = max(filter(None, [row.published, *(source.published for source in row.sources)]), default="1970-01-02")
    return zoned(Interval.covering(newest).earliest, zone)


def zoned(instant: str, zone: str) -> datetime:
    return datetime.fromisoformat(instant).replace(tzinfo=ZoneInfo(zone))


def _whole_months(first: str, last: str) -> tuple[str, str]:
    """Two days as years or as months, if they span whole ones."""
    if first.endswith("-01-01") and last.endswith("-12-31"):
        return first[:-6], last[:-6]
    year, month, day = map(int, last.rsplit("-", 2))
    if first.endswith("-01") and day == monthrange(year, month)[1]:
        return first[:-3], last[:-3]
    return first, last
