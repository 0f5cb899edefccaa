"""Whether a resolved document is consistent: its relations with a timeline, its corrections and its dates."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from tkg.ordering.corrections import placed_events
from tkg.ordering.end_points import EndPoints, arcs
from tkg.ordering.labelling import AFTER, BEFORE, MIRRORED, UNKNOWN, Pairs, in_text_order
from tkg.records import LABELS, Analysis, DateCorrection
from tkg.times.interval import Interval

_MOST = 10
"""Of each kind of problem, no more than this many are named."""


def problems(analysis: Analysis) -> list[str]:
    """What is wrong with a document's relations and dates; nothing, if it is resolved and consistent."""
    if not analysis.resolved:
        return ["it is not resolved yet"]
    if malformed := list(islice(_malformed(analysis), _MOST)):
        return malformed
    pairs, labels = _labelling(analysis)
    graph = EndPoints(pairs, labels)
    found = [*islice(_misplaced(analysis), _MOST), *islice(_broken_corrections(analysis, pairs, labels), _MOST)]
    if graph.cycle:
        cycle = dict.fromkeys(analysis.events[point // 2].id for point in graph.cycle)
        return [*found, f"the relations of {', '.join(cycle)} fit on no timeline"]
    unstated = _unstated(analysis, pairs.select(labels == UNKNOWN), graph)
    return [*found, *islice(unstated, _MOST), *islice(_misdated(analysis, pairs, labels), _MOST)]


def fits_timeline(analysis: Analysis) -> bool:
    """Whether there are intervals that satisfy all the relations."""
    return not EndPoints(*_labelling(analysis)).cycle


def _labelling(analysis: Analysis) -> tuple[Pairs, np.ndarray]:
    """Every pair that has a relation or a candidate, with its label."""
    relations, candidates, size = analysis.relations, analysis.candidates, max(len(analysis.events), 1)
    a, b = np.concatenate([relations.first, candidates.first]), np.concatenate([relations.second, candidates.second])
    labels = np.concatenate([relations.labels, np.full(len(candidates), UNKNOWN)])
    keys, rows = np.unique(np.minimum(a, b) * size + np.maximum(a, b), return_index=True)
    return Pairs(len(analysis.events), *np.divmod(keys, size)), np.where(a < b, labels, MIRRORED[labels])[rows]


def _malformed(analysis: Analysis) -> Iterator[str]:
    times = {None, *(time.id for time in analysis.times)}
    for event in analysis.events:
        if event.time not in times:
            yield f"{event.id} is at {event.time}, which is missing"
    candidates, relations, size = analysis.candidates, analysis.relations, len(analysis.events)
    for row in np.flatnonzero(np.maximum(candidates.first, candidates.second) >= size).tolist():
        yield f"the candidate {candidates[row].source}, {candidates[row].target} names a missing event"
    low, high = np.minimum(relations.first, relations.second), np.maximum(relations.first, relations.second)
    for row in np.flatnonzero((low == high) | (high >= size)).tolist():
        edge = relations[row]
        yield f"{edge.source} {edge.relation} {edge.target} does not join two events of the document"
    _, rows, counts = np.unique(low * len(relations.ids) + high, return_index=True, return_counts=True)
    for row in rows[counts > 1].tolist():
        yield f"{relations[row].source} and {relations[row].target} have two relations"


def _misplaced(analysis: Analysis) -> Iterator[str]:
    placed = placed_events(analysis)
    related = {*analysis.relations.first.tolist(), *analysis.relations.second.tolist()}
    for number, event in enumerate(analysis.events):
        if event.id not in placed and (number in related or event.earliest or event.latest):
            yield f"{event.id} is unreal, but lies on the timeline"
    for time in analysis.times:
        if time.earliest and time.latest and time.earliest > time.latest:
            yield f"{time.id} has its earliest after its latest"


def _broken_corrections(analysis: Analysis, pairs: Pairs, labels: np.ndarray) -> Iterator[str]:
    numbers = {event.id: number for number, event in enumerate(analysis.events)}
    events = {event.id: event for event in (*analysis.events, *analysis.title_events)}
    for fix in analysis.corrections:
        if isinstance(fix, DateCorrection):
            holds = fix.event in events and Interval.of(fix).contains(Interval.of(events[fix.event]))
        elif fix.source in numbers and fix.target in numbers:
            pair, label = in_text_order(numbers[fix.source], LABELS.index(fix.relation), numbers[fix.target])
            stated = labels[pairs.numbers[pair]] if pair in pairs.numbers else UNKNOWN
            holds = fix.source == fix.target or stated == label
        else:
            holds = False
        if not holds:
            yield f"correction {fix.id} does not hold"


def _unstated(analysis: Analysis, unknown: Pairs, graph: EndPoints) -> Iterator[str]:
    exempt = [{fix.source, fix.target} for fix in analysis.corrections if not isinstance(fix, DateCorrection)]
    for a, b in unknown:
        if (label := graph.implied(a, b)) in (BEFORE, AFTER):
            source, target = analysis.events[a].id, analysis.events[b].id
            if {source, target} not in exempt:
                yield f"{source} {LABELS[label]} {target} is implied, but not stated"


def _misdated(analysis: Analysis, pairs: Pairs, labels: np.ndarray) -> Iterator[str]:
    """No event may start after its own latest end, nor after that of one that it is before or overlaps."""
    events, (earlier, later) = analysis.events, arcs(pairs, labels)
    earliest, latest = np.array([Interval.of(event) for event in events], str).reshape(-1, 2).T
    first, second = earlier // 2, later // 2
    wrong = earliest[first] > latest[second]
    for a, b in zip(first[wrong].tolist(), second[wrong].tolist(), strict=True):
        one, other = events[a].id, events[b].id
        if a == b:
            yield f"{one} has its earliest, {earliest[a]}, after its latest, {latest[b]}"
        else:
            yield f"{other} ends by {latest[b]}, but the order has it end after {one} starts, from {earliest[a]}"
