"""Times that were worked out from a date follow when that date is corrected."""

from collections.abc import Iterable
from dataclasses import replace

from tkg import times
from tkg.records import Analysis, DateCorrection, Event, Time
from tkg.times.interval import Interval
from tkg.times.stated import align_statuses
from tkg.zh.sentences import Sentences, clause_span

_DAY = len("2008-05-12")


def republished(analysis: Analysis, published: str | None) -> Analysis:
    """The analysis with another publication date, and its times worked out from that. Its events stay."""
    if published == analysis.document.published:
        return analysis
    document = replace(analysis.document, published=published)
    found = times.find_times(document.text, published)
    by_start = {time.start: time.id for time in found}
    ids = {time.id: by_start.get(time.start) for time in analysis.times}

    def linked(events: Iterable[Event]) -> tuple[Event, ...]:
        return tuple(replace(event, linked_time=ids.get(event.linked_time or ""), time=None) for event in events)

    events, title_events = linked(analysis.events), linked(analysis.title_events)
    anchored = tuple(times.anchor_on_events(document, found, events))
    events = tuple(align_statuses(document, anchored, events))
    return replace(analysis, document=document, times=anchored, events=events, title_events=title_events)


def following(analysis: Analysis, dates: Iterable[DateCorrection]) -> tuple[Time, ...]:
    """The article's times once some events have corrected dates.

    A time that counts from such an event (震后第三天) is worked out again. So is the date that the text states for the
    event, with all that counts from it (次日). A date that may be another event's stays as it is.
    """
    by_id = {time.id: time for time in analysis.times}
    events = {event.id: event for event in analysis.events}
    changed, stand_ins = set(), []
    for date in dates:
        if (event := events.get(date.event)) is None:
            continue
        linked = by_id.get(event.linked_time or "")
        if linked and linked.earliest and Interval.of(date).contains(Interval.of(linked)):
            continue
        if linked and not Interval.of(linked).overlaps(Interval.of(date)) and _is_own(analysis, linked, event):
            by_id[linked.id] = _moved(linked, date)
            changed.add(linked.id)
        else:
            stand_ins.append(Time(f"of {event.id}", -1, -1, "", "DATE", date.value, None, "explicit", *_bounds(date)))
            events[event.id] = replace(event, linked_time=stand_ins[-1].id)
    if not changed and not stand_ins:
        return analysis.times
    anchored = times.anchor_on_events(analysis.document, [*by_id.values(), *stand_ins], [*events.values()], changed)
    return tuple(by_id[time.id] if time.id in changed else time for time in anchored if time.id in by_id)


def _is_own(analysis: Analysis, time: Time, event: Event) -> bool:
    """Whether the event is the first that follows the date in their sentence, and alone in its clause."""
    text = analysis.document.text
    sentences = Sentences(text)
    if time.end > event.start or sentences.index(time.start) != sentences.index(event.start):
        return False
    closing = clause_span(text, event.start, event.end)[1]
    return not any(other.id != event.id and time.start <= other.start < closing for other in analysis.events)


def _moved(time: Time, date: DateCorrection) -> Time:
    """A time of day keeps its hour when only its day is corrected."""
    day = Interval.of(time).day
    if day and len(date.value) == _DAY and time.earliest and time.latest and (time.value or "").startswith(day):
        value, earliest, latest = (date.value + old[_DAY:] for old in (time.value or "", time.earliest, time.latest))
        return replace(time, value=value, earliest=earliest, latest=latest)
    kind = "TIME" if "T" in date.value else "DATE"
    return replace(time, type=kind, value=date.value, mod=None, earliest=date.earliest, latest=date.latest)  # type: ignore[arg-type]


def _bounds(date: DateCorrection) -> tuple[str, str]:
    return date.earliest, date.latest
