"""Chooses every event's date: from corrections, the times in the text, the order, and the publication time."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from datetime import datetime, timedelta

from tkg.ordering.bounds import BoundPropagator, LabelledPairs
from tkg.ordering.own_dates import Kind, OwnDate, OwnDates, Publication, by_status
from tkg.records import Analysis, Event
from tkg.times.interval import MAX_TIME, MIN_TIME, Interval

_SURE_ORDER = 0.8
"""The confidence from which a BEFORE or AFTER edge bounds an undated event."""
_SURE_OVERLAP = 0.45
"""The confidence from which an undated event takes the date of one that it overlaps."""
_REMOTE = timedelta(days=100)
_OPEN = Interval()


def date_events(analysis: Analysis, placed: Collection[str], edges: LabelledPairs, own_dates: OwnDates) -> Analysis:
    """The analysis with `time`, `earliest` and `latest` set on its events and its headline's.

    Only the events in `placed` lie on the timeline and get bounds. No edge contradicts the bounds of its two events.
    """
    own, publication = own_dates.by_event, own_dates.publication
    events = _date_text(analysis.events, placed, edges, own, publication)
    mentions = {event.id: event for event in events}
    title_events = tuple(
        _date_headline(event, mentions.get(event.same_as or ""), own, publication) for event in analysis.title_events
    )
    return replace(analysis, events=events, title_events=title_events)


def _date_text(
    events: tuple[Event, ...],
    placed: Collection[str],
    edges: LabelledPairs,
    own: Mapping[str, OwnDate],
    publication: Publication,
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
        waiting = waiting - bounds.narrow({at: by_status(status[at], published) for at in sorted(waiting)})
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


def _date_headline(event: Event, mention: Event | None, own: Mapping[str, OwnDate], publication: Publication) -> Event:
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
            yield by_status(event.status, publication.day), None

    date, time = _OPEN, None
    for proposal, source in proposals():
        if proposal and date.day is None and (narrowed := date.intersection(proposal)):
            time = source if source and (time is None or narrowed != date) else time
            date = narrowed
    return _dated(event, time, date)


def _dated(event: Event, time: str | None, date: Interval) -> Event:
    earliest, latest = date.bounds
    return replace(event, time=time, earliest=earliest, latest=latest)
