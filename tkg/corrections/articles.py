"""One article's corrections, applied to the model's own analysis of it. Nothing here knows of the database."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

from tkg import ordering
from tkg.corrections.anchors import date_of, is_about, locate
from tkg.corrections.entries import Anchor, Entry
from tkg.corrections.redating import following, republished
from tkg.errors import ConflictError
from tkg.graph.documents import split_id
from tkg.records import Analysis, Correction, DateCorrection, Event, Label, OrderCorrection, Span


def with_corrected_events(original: Analysis, entries: Sequence[Entry]) -> Analysis:
    """The analysis with its publication date and its events corrected. Each anchor in it learns its event's id.

    An event that a user named and the model misses is put in.
    """
    id = original.document.id
    analysis = original
    for entry in entries:
        if entry.kind == "published" and entry.document == id:
            entry.dormant = not is_about(entry, original.document)
            analysis = analysis if entry.dormant else republished(analysis, entry.value)
    anchors = [(entry, anchor) for entry in entries for anchor in entry.all_anchors if anchor.document == id]
    spans = locate([anchor for _, anchor in anchors], original)
    events = {False: list(analysis.events), True: list(analysis.title_events)}
    located = [(entry, anchor, span) for (entry, anchor), span in zip(anchors, spans, strict=True) if span]
    for (_, anchor), span in zip(anchors, spans, strict=True):
        anchor.found, anchor.event = span is not None, None

    removed = set()
    for entry, anchor, span in located:
        if entry.kind == "remove" and (event := _event_at(events[anchor.in_title], span)):
            events[anchor.in_title].remove(event)
            anchor.event = event.id
            removed.add(event.id)
    for entry, anchor, span in located:
        named = entry.kind != "remove" and any(anchor is one for one in entry.anchors)
        if named and all(one.found for one in entry.anchors) and not _event_at(events[anchor.in_title], span):
            events[anchor.in_title].append(_new_event(analysis, events[anchor.in_title], entry, anchor, span))
    for entry, anchor, span in located:
        if entry.kind != "remove" and (event := _event_at(events[anchor.in_title], span)):
            anchor.event = event.id

    if (tuple(events[False]), tuple(events[True])) == (analysis.events, analysis.title_events):
        return analysis
    return _with_events(analysis, events[False], events[True], removed)


def constraints(document: str, entries: Sequence[Entry]) -> Iterator[Correction]:
    """What the solver must hold to in a document: its own orders and dates, then the dates that its clusters have.

    The document's own have a local id, such as `c1`, and the others a whole one.
    """
    dates = [entry for entry in entries if entry.shares_its_date]
    for entry in entries:
        events = [anchor.event for anchor in entry.anchors if anchor.event]
        if entry.document != document or len(set(events)) < len(entry.anchors):
            continue
        if entry.kind == "order":
            yield OrderCorrection(split_id(entry.id)[1], events[0], events[1], cast("Label", entry.value))
        elif entry.kind == "date":
            yield DateCorrection(split_id(entry.id)[1], events[0], entry.value, entry.earliest, entry.latest)
    for entry in dates:
        for member in entry.members:
            if member.document == document and member.event:
                yield DateCorrection(entry.id, member.event, entry.value, entry.earliest, entry.latest)


def constrained(analysis: Analysis, corrections: Sequence[Correction]) -> Analysis:
    """The analysis under some constraints, with the times that follow from its corrected dates."""
    dates = [correction for correction in corrections if isinstance(correction, DateCorrection)]
    return replace(analysis, times=following(analysis, dates), corrections=tuple(corrections))


def resolved(analysis: Analysis, corrections: Sequence[Correction]) -> tuple[Analysis, list[Sequence[Correction]]]:
    """The analysis resolved under the constraints, and each set of them that conflicts, whose last was left out."""
    kept = list(corrections)
    conflicts: list[Sequence[Correction]] = []
    while True:
        try:
            return ordering.resolve(constrained(analysis, kept), inference=analysis.inference or "full"), conflicts
        except ConflictError as error:
            conflicts.append(sorted(error.corrections, key=kept.index))
            kept.remove(conflicts[-1][-1])


def _event_at(events: Sequence[Event], span: Span) -> Event | None:
    def shared(event: Event) -> int:
        return min(span[1], event.end) - max(span[0], event.start)

    return max((event for event in events if shared(event) > 0), key=shared, default=None)


def _new_event(analysis: Analysis, present: Sequence[Event], entry: Entry, anchor: Anchor, span: Span) -> Event:
    """Its number counts on from the model's last by the correction's own, so that it is never another event's."""
    models, letter = (analysis.title_events, "h") if anchor.in_title else (analysis.events, "e")
    number = max((int(event.id[1:]) for event in models), default=0) + entry.number
    while any(event.id == f"{letter}{number}" for event in present):
        number += 1
    source = (analysis.document.title or "") if anchor.in_title else analysis.document.text
    time = None if anchor.in_title else date_of(analysis, *span)
    words = source[span[0] : span[1]]
    return Event(f"{letter}{number}", *span, words, anchor.type, anchor.status, time.id if time else None)


def _with_events(analysis: Analysis, events: list[Event], title_events: list[Event], removed: set[str]) -> Analysis:
    """The later mentions of a removed event point to the first of them that is left."""
    first: dict[str, str] = {}

    def linked(event: Event) -> Event:
        if event.same_as not in removed:
            return event
        heir = first.setdefault(event.same_as, event.id) if event in events else first.get(event.same_as)
        return replace(event, same_as=None if heir == event.id else heir)

    in_text = [linked(event) for event in sorted(events, key=lambda event: event.start)]
    in_title = [linked(event) for event in sorted(title_events, key=lambda event: event.start)]
    times = tuple(replace(time, anchor=None) if time.anchor in removed else time for time in analysis.times)
    return replace(ordering.with_events(analysis, in_text), title_events=tuple(in_title), times=times)
