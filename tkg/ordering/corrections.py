"""A user's corrections as demands on the order, and which of them cannot hold together."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import product

import numpy as np

from tkg.errors import ConflictError, NotFoundError
from tkg.ordering import reasons
from tkg.ordering.end_points import EndPoints
from tkg.ordering.labelling import AFTER, BEFORE, OVERLAP, UNKNOWN, Pairs, in_text_order
from tkg.ordering.own_dates import OwnDates
from tkg.ordering.rules import first_mentions, time_name
from tkg.records import LABELS, Analysis, Correction, DateCorrection, OrderCorrection

Demands = dict[tuple[int, int], int]
"""Labels, by the positions of a pair's events."""

_AGAINST_THE_TEXT = 0.9
"""The confidence of an order between two dates, unless a user gave both."""


def corrected_events(correction: Correction) -> tuple[str, ...]:
    return (correction.event,) if isinstance(correction, DateCorrection) else (correction.source, correction.target)


def placed_events(analysis: Analysis) -> set[str]:
    """The events that lie on the timeline: the real ones, and any that a user has put there."""
    placed = {event.id for event in analysis.events if event.status != "unreal"}
    for correction in analysis.corrections:
        if isinstance(correction, DateCorrection) or correction.relation != "UNKNOWN":
            placed.update(corrected_events(correction))
    return placed


def demanded_labels(analysis: Analysis, ordered: Collection[str]) -> Demands:
    """What the corrections demand of the events whose ids are in `ordered`.

    Raises ConflictError, naming a set of corrections that cannot hold together and has none to spare.
    """
    if not analysis.corrections:
        return {}
    known = {event.id for event in (*analysis.events, *analysis.title_events)}
    for correction in analysis.corrections:
        for event in corrected_events(correction):
            if event not in known:
                raise NotFoundError(f"correction {correction.id} names {event}, which {analysis.document.id} lacks")
    numbers = {event.id: number for number, event in enumerate(analysis.events) if event.id in ordered}
    culprits = list(analysis.corrections)
    if (required := _required(culprits, numbers)) is not None:
        return required
    for correction in analysis.corrections:
        rest = [other for other in culprits if other is not correction]
        if _required(rest, numbers) is None:
            culprits = rest
    named = "; ".join(f"{correction.id} ({_spelled(correction)})" for correction in culprits)
    raise ConflictError(f"these corrections of {analysis.document.id} cannot hold together: {named}", culprits)


def _spelled(correction: Correction) -> str:
    if isinstance(correction, DateCorrection):
        return f"{correction.event} at {correction.value}"
    return f"{correction.source} {correction.relation} {correction.target}"


def _required(corrections: Sequence[Correction], numbers: Mapping[str, int]) -> Demands | None:
    """None if no timeline meets the corrections."""
    required: Demands = {}
    for a, label, b in _demands(corrections, numbers):
        if a == b:
            if label != OVERLAP:
                return None
            continue
        pair, label = in_text_order(a, label, b)
        if required.setdefault(pair, label) != label:
            return None
    return required if can_hold(required) else None


def _demands(corrections: Sequence[Correction], numbers: Mapping[str, int]) -> Iterator[tuple[int, int, int]]:
    for order in corrections:
        if isinstance(order, OrderCorrection) and order.source in numbers and order.target in numbers:
            yield numbers[order.source], LABELS.index(order.relation), numbers[order.target]
    dates = [correction for correction in corrections if isinstance(correction, DateCorrection)]
    dates = [date for date in dates if date.event in numbers]
    for a, b in product(dates, repeat=2):
        if a.latest < b.earliest:
            yield numbers[a.event], BEFORE, numbers[b.event]


def can_hold(demands: Demands) -> bool:
    """Whether the labels fit a timeline, and imply nothing of a pair that must stay UNKNOWN."""
    events, ends = np.unique(np.array(list(demands), int).ravel(), return_inverse=True)
    pairs, labels = Pairs(len(events), ends[::2], ends[1::2]), np.array(list(demands.values()), int)
    graph = EndPoints(pairs, labels)
    return not graph.cycle and all(graph.implied(a, b) == UNKNOWN for a, b in pairs.select(labels == UNKNOWN))


def corrected_dates(analysis: Analysis) -> dict[str, DateCorrection]:
    """By event id, the correction that dates it or another mention of the same event."""
    if not (own := {fix.event: fix for fix in analysis.corrections if isinstance(fix, DateCorrection)}):
        return {}
    first = first_mentions((*analysis.events, *analysis.title_events))
    by_chain = {first[event]: fix for event, fix in own.items()}
    return {event: by_chain[chain] for event, chain in first.items() if chain in by_chain} | own


def corrected_pairs(analysis: Analysis, pairs: Pairs) -> Iterator[tuple[int, int, float, str]]:
    """The number, label, confidence and reason of each pair that a correction orders: by a date, then by name."""
    events = analysis.events
    if fixed := corrected_dates(analysis):
        dates, times = OwnDates(analysis).linked, {time.id: time_name(time) for time in analysis.times}
        names = {event.id: times.get(event.linked_time or "") for event in events}
        names |= {event: reasons.CORRECTED_DATE.format(value=fix.value, id=fix.id) for event, fix in fixed.items()}
        for row, (first, second) in enumerate(pairs):
            a, b = events[first].id, events[second].id
            if (a in fixed or b in fixed) and a in dates and b in dates and not dates[a].overlaps(dates[b]):
                label, earlier, later = (BEFORE, a, b) if dates[a] < dates[b] else (AFTER, b, a)
                both = all(event in fixed and fixed[event].event == event for event in (a, b))
                reason = reasons.TIME_BEFORE.format(earlier=names[earlier], later=names[later])
                yield row, label, 1.0 if both else _AGAINST_THE_TEXT, reason
    for fix in analysis.corrections:
        if isinstance(fix, OrderCorrection):
            numbers = {event.id: number for number, event in enumerate(events)}
            ends = numbers.get(fix.source, -1), numbers.get(fix.target, -1)
            pair, label = in_text_order(ends[0], LABELS.index(fix.relation), ends[1])
            if pair in pairs.numbers:
                yield pairs.numbers[pair], label, 1.0, reasons.CORRECTION.format(id=fix.id)
