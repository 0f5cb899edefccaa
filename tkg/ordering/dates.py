"""Chooses every event's date: from corrections, the times in the text, the order, and the publication time."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cache
from typing import Literal, NamedTuple

from tkg.ordering.bounds import BoundPropagator, Edges
from tkg.records import Analysis, DateCorrection, Event, Status, Time
from tkg.times.interval import MAX_TIME, MIN_TIME, Interval
from tkg.times.stated import is_estimate, is_of_article, periods, stated_times
from tkg.zh.timex.prepositions import limit

_SURE_ORDER = 0.8
"""The confidence from which a BEFORE or AFTER edge bounds an undated event."""
_SURE_OVERLAP = 0.45
"""The confidence from which an undated event takes the date of one that it overlaps."""
_REMOTE = timedelta(days=100)
_OPEN = Interval()

Kind = Literal["corrected", "stated", "carried", "lasting", "estimate", "impossible"]
"""Where an event's own date comes from. Only the first three kinds hold the whole event, and so can bound others.

A `carried` time stands in another clause. A `lasting` event goes on past its time. An `impossible` time lies on the
wrong side of the publication.
"""


class _OwnDate(NamedTuple):
    kind: Kind
    interval: Interval
    time: str | None
    """The linked time, unless it is impossible or a correction contradicts it."""


def stated_dates(analysis: Analysis) -> dict[str, Interval]:
    """By event id, the dates that no order may overrule: corrected ones, and those that an event's clause states."""
    return _dates_of_kinds(analysis, "corrected", "stated")


def linked_dates(analysis: Analysis) -> dict[str, Interval]:
    """`stated_dates`, and the dates that the model carried over from other clauses."""
    return _dates_of_kinds(analysis, "corrected", "stated", "carried")


def date_events(analysis: Analysis, placed: Collection[str], edges: Edges) -> Analysis:
    """The analysis with `time`, `earliest` and `latest` set on its events and its headline's.

    Only the events in `placed` lie on the timeline and get bounds. No edge contradicts the bounds of its two events.
    """
    own, publication = _own_dates(analysis), _Publication(analysis.document.published)
    events = _date_text(analysis.events, placed, edges, own, publication)
    mentions = {event.id: event for event in events}
    title_events = tuple(
        _date_headline(event, mentions.get(event.same_as or ""), own, publication) for event in analysis.title_events
    )
    return replace(analysis, events=events, title_events=title_events)


class _Publication:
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


def _by_status(status: Status, published: Interval) -> Interval:
    """What is planned follows the publication. All else ends with it, as the last moment that the article knows."""
    return Interval(earliest=published.earliest) if status == "future" else Interval(latest=published.latest)


def _dates_of_kinds(analysis: Analysis, *kinds: Kind) -> dict[str, Interval]:
    return {event: date.interval for event, date in _own_dates(analysis).items() if date.kind in kinds}


def _own_dates(analysis: Analysis) -> dict[str, _OwnDate]:
    text, publication = analysis.document.text, _Publication(analysis.document.published)
    times, bounds = {time.id: time for time in analysis.times}, periods(text, analysis.times)
    stated = stated_times(text, analysis.times, analysis.events)

    @cache
    def linked(time: str, status: Status, is_stated: bool) -> _OwnDate:
        return _linked_date(text, times[time], bounds[time], status, is_stated, publication)

    own = {
        event.id: linked(event.linked_time, event.status, event.id in stated)
        for event in (*analysis.events, *analysis.title_events)
        if event.linked_time in bounds
    }
    for event, kind, date in _corrected_dates(analysis):
        agrees = date.overlaps(bounds.get(event.linked_time or "", _OPEN))
        own[event.id] = _OwnDate(kind, date, event.linked_time if agrees else None)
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
    text: str, time: Time, date: Interval, status: Status, stated: bool, publication: _Publication
) -> _OwnDate:
    if not stated and date.day and is_of_article(text, time):
        date = Interval.covering(date.day)
        if status == "future":
            return _OwnDate("estimate", Interval(earliest=date.earliest), time.id)
    if is_estimate(time):
        if time.value == "PRESENT_REF" and status != "ongoing":
            date = _by_status(status, date)  # "Now" says only that the event is over, or has not begun.
        return _OwnDate("estimate", publication.fit(status, date) or _OPEN, time.id)
    if status == "ongoing" or (status == "past" and not stated and limit(text, time.start, time.end) == "since"):
        lasting = Interval(date.earliest, max(date.latest, publication.day.latest))
        return _OwnDate("lasting", publication.fit(status, lasting) or Interval(latest=date.latest), time.id)
    if stated and status == "future":
        return _OwnDate("stated", date, time.id)  # The text may tell of a plan whose day has passed.
    if fitted := publication.fit(status, date):
        return _OwnDate("stated" if stated else "carried", fitted, time.id)
    return _OwnDate("impossible", _OPEN, None)


def _date_text(
    events: tuple[Event, ...],
    placed: Collection[str],
    edges: Edges,
    own: Mapping[str, _OwnDate],
    publication: _Publication,
) -> tuple[Event, ...]:
    """Offer each event its bounds, the surest source first. Bounds that contradict surer ones are refused."""
    status = {at: event.status for at, event in enumerate(events) if event.id in placed}
    kinds = {at: own[events[at].id].kind for at in status if events[at].id in own}
    bounds = BoundPropagator(len(events), edges)

    def of_kind(wanted: Kind) -> dict[int, Interval]:
        return {at: own[events[at].id].interval for at, kind in kinds.items() if kind == wanted}

    def fitted(proposals: Mapping[int, Interval], takers: Collection[int]) -> dict[int, Interval]:
        dates = ((at, publication.fit(status[at], date)) for at, date in proposals.items() if at in takers)
        return {at: date for at, date in dates if date}

    dates: dict[int, Interval] = {}
    for proposals in (of_kind("corrected"), of_kind("stated"), of_kind("carried")):
        dates |= {at: proposals[at] for at in sorted(bounds.narrow(proposals))}
    overruled = {at for at, kind in kinds.items() if at not in dates and kind not in ("lasting", "estimate")}
    undated = {at for at in status if at not in dates and kinds.get(at) != "lasting"}
    brief = {at for at in undated if status[at] != "ongoing"}
    coarse = {at for at, date in dates.items() if date.day is None and kinds[at] != "corrected"}

    bounds.narrow(fitted(_dates_of_mentions(events, dates), brief | coarse))
    bounds.narrow_each_side(of_kind("lasting"))
    waiting = undated
    for published in (publication.moment, publication.day):
        waiting = waiting - bounds.narrow({at: _by_status(status[at], published) for at in sorted(waiting)})
    bounds.narrow(fitted(bounds.alongside(dates, _SURE_OVERLAP), brief))
    room = fitted(bounds.between(dates, _SURE_ORDER), undated)
    bounds.narrow_each_side({at: _without_remote_start(date) for at, date in room.items()})
    bounds.narrow_each_side(of_kind("estimate"))
    return tuple(
        _dated(event, None if at in overruled else own[event.id].time if at in kinds else event.linked_time, date)
        for at, (event, date) in enumerate(zip(events, bounds.intervals(), strict=True))
    )


def _without_remote_start(date: Interval) -> Interval:
    """That an event follows something of years ago is true, but would sort it among the background."""
    if date.earliest == MIN_TIME or date.latest == MAX_TIME:
        return date
    remote = datetime.fromisoformat(date.latest) - datetime.fromisoformat(date.earliest) > _REMOTE
    return Interval(latest=date.latest) if remote else date


def _dates_of_mentions(events: tuple[Event, ...], dates: Mapping[int, Interval]) -> dict[int, Interval]:
    """For each mention of a happening, the surest date that one of its mentions has, or a finer one within it."""
    chains: dict[str, Interval] = {}
    for at, date in dates.items():
        chain = events[at].same_as or events[at].id
        known = chains.setdefault(chain, date)
        if known.day is None and known.contains(date):
            chains[chain] = date
    return {at: chains[chain] for at, event in enumerate(events) if (chain := event.same_as or event.id) in chains}


def _date_headline(
    event: Event, mention: Event | None, own: Mapping[str, _OwnDate], publication: _Publication
) -> Event:
    """A headline's event takes the date of its mention in the text. Its own link narrows that, if it fits."""
    kind, interval, link = own.get(event.id, (None, _OPEN, event.linked_time))
    if kind == "corrected" or (kind == "stated" and event.status != "unreal"):
        return _dated(event, link, interval)
    if event.status == "unreal":
        return _dated(event, link, _OPEN)

    def proposals() -> Iterator[tuple[Interval | None, str | None]]:
        if mention:
            yield publication.fit(event.status, Interval.of(mention)), mention.time
        yield interval, link
        if kind != "lasting":
            yield _by_status(event.status, publication.day), None

    date, time = _OPEN, None
    for proposal, source in proposals():
        if proposal and date.day is None and (narrowed := date.intersection(proposal)):
            time = source if source and (time is None or narrowed != date) else time
            date = narrowed
    return _dated(event, time, date)


def _dated(event: Event, time: str | None, date: Interval) -> Event:
    earliest, latest = date.bounds
    return replace(event, time=time, earliest=earliest, latest=latest)
