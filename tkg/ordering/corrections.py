"""A user's corrections as required labels, and which of them cannot hold together."""

from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import product

from tkg.errors import ConflictError, NotFoundError
from tkg.ordering.labelling import BEFORE, OVERLAP, UNKNOWN, Labelling, Order, fact
from tkg.records import LABELS, Analysis, Correction, DateCorrection, OrderCorrection


def corrected_events(correction: Correction) -> tuple[str, ...]:
    return (correction.event,) if isinstance(correction, DateCorrection) else (correction.source, correction.target)


def placed_events(analysis: Analysis) -> set[str]:
    """The events that lie on the timeline: the real ones, and any that a user has put there."""
    placed = {event.id for event in analysis.events if event.status != "unreal"}
    for correction in analysis.corrections:
        if isinstance(correction, DateCorrection) or correction.relation != "UNKNOWN":
            placed.update(corrected_events(correction))
    return placed


def required_labels(analysis: Analysis, numbers: Mapping[str, int]) -> Labelling:
    """What the corrections demand of the events that have a number.

    Raises ConflictError, naming a set of corrections that cannot hold together and has none to spare.
    """
    if not analysis.corrections:
        return {}
    known = {event.id for event in (*analysis.events, *analysis.title_events)}
    for correction in analysis.corrections:
        for event in corrected_events(correction):
            if event not in known:
                raise NotFoundError(f"correction {correction.id} names {event}, which {analysis.document.id} lacks")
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


def _required(corrections: Sequence[Correction], numbers: Mapping[str, int]) -> Labelling | None:
    """None if no timeline meets the corrections."""
    required: Labelling = {}
    for a, label, b in _demands(corrections, numbers):
        if a == b:
            if label != OVERLAP:
                return None
            continue
        pair, label = fact(a, label, b)
        if required.setdefault(pair, label) != label:
            return None
    return required if _can_hold(required) else None


def _demands(corrections: Sequence[Correction], numbers: Mapping[str, int]) -> Iterator[tuple[int, int, int]]:
    for order in corrections:
        if isinstance(order, OrderCorrection) and order.source in numbers and order.target in numbers:
            yield numbers[order.source], LABELS.index(order.relation), numbers[order.target]
    dates = [correction for correction in corrections if isinstance(correction, DateCorrection)]
    dates = [date for date in dates if date.event in numbers]
    for a, b in product(dates, repeat=2):
        if a.latest < b.earliest:
            yield numbers[a.event], BEFORE, numbers[b.event]


def _can_hold(required: Labelling) -> bool:
    """The labels fit a timeline, and imply nothing of a pair that must stay UNKNOWN."""
    local = {event: number for number, event in enumerate(sorted({event for pair in required for event in pair}))}
    labels = {(local[a], local[b]): label for (a, b), label in required.items()}
    earlier = Order(len(local), labels).earlier_points()
    try:
        points = list(TopologicalSorter(earlier).static_order())
    except CycleError:
        return False
    behind: dict[int, set[int]] = {}
    for point in points:
        behind[point] = {point}.union(*(behind[other] for other in earlier[point]))
    return not any(
        2 * a + 1 in behind[2 * b]
        or 2 * b + 1 in behind[2 * a]
        or (2 * a in behind[2 * b + 1] and 2 * b in behind[2 * a + 1])
        for (a, b), label in labels.items()
        if label == UNKNOWN
    )
