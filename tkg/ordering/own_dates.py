"""What the text, the publication time and users' corrections say of each event's date, before any order is known."""

from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from tkg.records import Analysis, DateCorrection, Event, Status, Time
from tkg.times.interval import MAX_TIME, Interval
from tkg.times.stated import is_estimate, is_of_article, periods, stated_times
from tkg.zh.timex.prepositions import limit

_OPEN = Interval()

Kind = Literal["corrected", "stated", "carried", "lasting", "estimate", "impossible"]
"""Where an event's own date comes from. Only the first three kinds hold the whole event, and so can bound others.

A `carried` time stands in another clause. A `lasting` event goes on past its time. An `impossible` time lies on the
wrong side of the publication.
"""


class OwnDate(NamedTuple):
    kind: Kind
    interval: Interval
    time: str | None
    """The linked time, unless it is impossible or a correction contradicts it."""


class OwnDates:
    """The own date of each event that has one, by the event's id."""

    def __init__(self, analysis: Analysis) -> None:
        self.publication = Publication(analysis.document.published)
        self.by_event = _own_dates(analysis, self.publication)

    @property
    def stated(self) -> dict[str, Interval]:
        """The dates that no order may overrule: corrected ones, and those that an event's clause states."""
        return self._of_kinds("corrected", "stated")

    @property
    def linked(self) -> dict[str, Interval]:
        """The stated dates, and those that the model carried over from other clauses."""
        return self._of_kinds("corrected", "stated", "carried")

    def _of_kinds(self, *kinds: Kind) -> dict[str, Interval]:
        return {event: date.interval for event, date in self.by_event.items() if date.kind in kinds}


class Publication:
    """What the publication time says of an event's date."""

    def __init__(self, published: str | None) -> None:
        self.moment = Interval.covering(published) if published else _OPEN
        self.day = Interval.covering(published[: len("2008-05-12")]) if published else _OPEN

    def fit(self, status: Status, date: Interval) -> Interval | None:
        """The part of a date that an event of this status can have. Nothing past or ongoing begins after this."""
        if status == "unreal" or self.day == _OPEN:
            return date
        if status == "future":
            return None if date.is_before(self.day) else date
        if self.day.is_before(date):
            return None
        # A later hour of the same day is another zone's, or was added to the article afterwards.
        earliest = self.day.earliest if self.moment.earliest < date.earliest else date.earliest
        outlasts = status == "ongoing" and date.latest != MAX_TIME
        return Interval(earliest, date.latest if outlasts else min(date.latest, self.day.latest))


def by_status(status: Status, published: Interval) -> Interval:
    """What is planned follows the publication. All else ends with it, as the last moment that the article knows."""
    return Interval(earliest=published.earliest) if status == "future" else Interval(latest=published.latest)


def _own_dates(analysis: Analysis, publication: Publication) -> dict[str, OwnDate]:
    text = analysis.document.text
    times, bounds = {time.id: time for time in analysis.times}, periods(text, analysis.times)
    stated = stated_times(text, analysis.times, analysis.events)

    @cache
    def linked(time: str, status: Status, is_stated: bool) -> OwnDate:
        return _linked_date(text, times[time], bounds[time], status, is_stated, publication)

    own = {
        event.id: linked(event.linked_time, event.status, event.id in stated)
        for event in (*analysis.events, *analysis.title_events)
        if event.linked_time in bounds
    }
    for event, kind, date in _corrected_dates(analysis):
        agrees = date.overlaps(bounds.get(event.linked_time or "", _OPEN))
        own[event.id] = OwnDate(kind, date, event.linked_time if agrees else None)
    return own


def _corrected_dates(analysis: Analysis) -> Iterator[tuple[Event, Kind, Interval]]:
    """The events whose date a user corrected. The other mentions of those happenings count as stating that date."""
    corrected: dict[str, Interval] = {}
    for fix in analysis.corrections:
        if isinstance(fix, DateCorrection):
            corrected[fix.event] = Interval.of(fix).intersection(corrected.get(fix.event, _OPEN)) or Interval.of(fix)
    events = (*analysis.events, *analysis.title_events) if corrected else ()
    chains = {event.same_as or event.id: corrected[event.id] for event in events if event.id in corrected}
    for event in events:
        if event.id in corrected:
            yield event, "corrected", corrected[event.id]
        elif (chain := event.same_as or event.id) in chains:
            yield event, "stated", chains[chain]


def _linked_date(
    text: str, time: Time, date: Interval, status: Status, stated: bool, publication: Publication
) -> OwnDate:
    if not stated and date.day and is_of_article(text, time):
        date = Interval.covering(date.day)
        if status == "future":
            return OwnDate("estimate", Interval(earliest=date.earliest), time.id)
    if is_estimate(time):
        if time.value == "PRESENT_REF" and status != "ongoing":
            date = by_status(status, date)  # "Now" says only that the event is over, or has not begun.
        return OwnDate("estimate", publication.fit(status, date) or _OPEN, time.id)
    if status == "ongoing" or (status == "past" and not stated and limit(text, time.start, time.end) == "since"):
        lasting = Interval(date.earliest, max(date.latest, publication.day.latest))
        return OwnDate("lasting", publication.fit(status, lasting) or Interval(latest=date.latest), time.id)
    if stated and status == "future":
        return OwnDate("stated", date, time.id)  # The text may tell of a plan whose day has passed.
    if fitted := publication.fit(status, date):
        return OwnDate("stated" if stated else "carried", fitted, time.id)
    return OwnDate("impossible", _OPEN, None)
