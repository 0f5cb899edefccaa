"""Corrections follow their events into a new analysis of the document, whose ids and spans may differ."""

from dataclasses import replace

from tkg import window
from tkg.ordering.corrections import corrected_events
from tkg.records import Analysis, Candidate, Correction, DateCorrection, Event, Span

_CONTEXTS = (40, 12, 4, 0)
"""How many characters around a trigger are looked for in a revised text, until it is found just once."""


def carry_over(old: Analysis, new: Analysis) -> tuple[Analysis, list[str]]:
    """The new, unresolved analysis with the old one's corrections, and a warning for each that had to be dropped.

    A corrected event that the new model misses is put back, so only a revision that removes its words loses one.
    """
    named = {event for correction in old.corrections for event in corrected_events(correction)}
    spans = {
        e.id: span for e in old.events if e.id in named and (span := _span(e, old.document.text, new.document.text))
    }
    kept = [correction for correction in old.corrections if spans.keys() >= set(corrected_events(correction))]
    needed = {event for correction in kept for event in corrected_events(correction)}
    events, ids = list(new.events), dict[str, str]()
    for event in (event for event in old.events if event.id in needed):
        start, end = spans[event.id]
        free = (other for other in events if other.id not in ids.values())
        twin = max(free, key=lambda other: min(end, other.end) - max(start, other.start), default=None)
        if twin is None or min(end, twin.end) <= max(start, twin.start):
            number = max((int(other.id[1:]) for other in events), default=0) + 1
            events.append(twin := Event(f"e{number}", start, end, event.text, event.type, event.status))
        ids[event.id] = twin.id
    carried = replace(_with_events(new, events), corrections=tuple(_renamed(correction, ids) for correction in kept))
    texts = {event.id: event.text for event in old.events}
    warnings = [
        f"correction {old.document.id}#{correction.id} was dropped: the revised text no longer has "
        + " or ".join(f"“{texts[event]}”" for event in corrected_events(correction) if event not in spans)
        for correction in old.corrections
        if correction not in kept
    ]
    return carried, warnings


def _span(event: Event, old: str, new: str) -> Span | None:
    if old == new:
        return event.start, event.end
    for width in _CONTEXTS:
        for left, right in ((width, width), (width, 0), (0, width)):
            start = max(event.start - left, 0)
            context = old[start : event.end + right]
            if new.count(context) == 1 and old.count(context) == 1:
                moved = new.index(context) + event.start - start
                return moved, moved + event.end - event.start
    return None


def _with_events(analysis: Analysis, events: list[Event]) -> Analysis:
    """The classifier has said nothing of an event that was put back, so its pairs lean to UNKNOWN."""
    if len(events) == len(analysis.events):
        return analysis
    events = sorted(events, key=lambda event: event.start)
    scored = {(candidate.source, candidate.target): candidate for candidate in analysis.candidates}
    pairs = ((events[a].id, events[b].id) for a, b in window.pairs(len(events)))
    candidates = tuple(scored.get(pair) or Candidate(*pair, 0.2, 0.2, 0.2, 0.4) for pair in pairs)
    return replace(analysis, events=tuple(events), candidates=candidates)


def _renamed(correction: Correction, ids: dict[str, str]) -> Correction:
    if isinstance(correction, DateCorrection):
        return replace(correction, event=ids[correction.event])
    return replace(correction, source=ids[correction.source], target=ids[correction.target])
