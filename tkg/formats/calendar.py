"""An answer as an iCalendar file (RFC 5545): a newsroom's diary."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from typing import Any

from tkg import __version__
from tkg.formats.dates import is_timed, last_reported, when, zoned
from tkg.formats.lines import citations, line, link, plain
from tkg.questions.answers import Row

LONGEST_DAYS = 7
"""An event that is dated more loosely is entered on its first day, with its period in the title."""

FIRST_YEAR = "1000"

_STATUS = {"planned": "TENTATIVE", "cancelled": "CANCELLED", "denied": "CANCELLED"}


def ics(rows: Iterable[Row], title: str | None, zone: str) -> str:
    """A row with no date is left out. Its UID is its cluster's, so that a postponed event moves in the diary."""
    from icalendar import Calendar, Event, Timezone  # Only this format pays for the import.

    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", f"-//tkg//tkg {__version__}//EN")
    if title:
        calendar.add("x-wr-calname", plain(title))
    for row in rows:
        if (row.earliest or row.latest or "") >= FIRST_YEAR:
            event = Event()
            for name, value in _properties(row, zone).items():
                if value is not None:
                    event.add(name, value)
            calendar.add_component(event)
    if not calendar.subcomponents:
        # A calendar must hold at least one component.
        calendar.add_component(Timezone.from_tzid(zone, first_date=date(2020, 1, 1), last_date=date(2021, 1, 1)))
    return calendar.to_ical().decode()


def _properties(row: Row, zone: str) -> dict[str, Any]:
    first, last = (zoned(instant or "", zone) for instant in (row.earliest or row.latest, row.latest or row.earliest))
    loose = not (row.earliest and row.latest) or (last - first).days >= LONGEST_DAYS
    start: date | datetime = first.date()
    end: date | None = None
    if is_timed(row):
        start = first.astimezone(UTC)
    elif not loose and last.date() > start:
        end = min(last.date(), date.max - timedelta(days=1)) + timedelta(days=1)
    sources = (" ".join(filter(None, citation)) for citation in citations(row))
    return {
        "uid": f"{row.cluster or plain(row.id)}@tkg",
        "dtstamp": last_reported(row, zone).astimezone(UTC),
        "dtstart": start,
        "dtend": end,
        "summary": (f"[{when(row)}] " if loose else "") + line(row).removesuffix(" (planned)"),
        "description": "\n".join([*(plain(text) for text in (row.sentence, row.disagreement) if text), *sources]),
        "url": link(row.url),
        "status": _STATUS.get(row.state, "CONFIRMED"),
        "transp": "TRANSPARENT",
    }
