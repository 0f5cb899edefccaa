"""Whether a resolved document is consistent, and its events in order. Both rest on a graph of end points."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from tkg.ordering.corrections import placed_events
from tkg.ordering.labelling import UNKNOWN, Labelling, Order, fact, order_cuts
from tkg.records import LABELS, Analysis, DateCorrection, Event
from tkg.times.interval import MAX_TIME, MIN_TIME, Interval

if TYPE_CHECKING:
    import networkx

_MOST = 10
"""Of each kind of problem, no more than this many are named."""


def problems(analysis: Analysis) -> list[str]:
    """What is wrong with a document's relations and dates; nothing, if it is resolved and consistent."""
    import networkx

    if not analysis.resolved:
        return ["it is not resolved yet"]
    if malformed := list(islice(_malformed(analysis), _MOST)):
        return malformed
    ids = [event.id for event in analysis.events]
    order = _order(analysis)
    points = _points(order)
    found = [*islice(_misplaced(analysis), _MOST), *islice(_unheeded(analysis, order.labels), _MOST)]
    try:
        list(networkx.topological_sort(points))
    except networkx.NetworkXUnfeasible:
        knot = min((part for part in networkx.strongly_connected_components(points) if len(part) > 1), key=min)
        cycle = dict.fromkeys(ids[point // 2] for point, _ in networkx.find_cycle(points.subgraph(knot)))
        return [*found, f"the relations of {', '.join(cycle)} fit on no timeline"]
    return [*found, *islice(_unclosed(analysis, order), _MOST), *islice(_misdated(analysis), _MOST)]


def in_order(analysis: Analysis) -> list[Event]:
    """The events of the timeline, each after all that are BEFORE it; dates, then the text, settle the rest."""
    import networkx

    events, order = analysis.events, _order(analysis)

    def rank(point: int) -> tuple[int, str, int]:
        event = events[point // 2]
        # An end is passed as soon as it can be, which frees the starts that wait for it.
        return -(point % 2), event.earliest or event.latest or MAX_TIME, point

    try:
        numbers = [p // 2 for p in networkx.lexicographical_topological_sort(_points(order), key=rank) if p % 2 == 0]
    except networkx.NetworkXUnfeasible:
        # Only the paper's systems leave cycles.
        numbers = sorted(range(len(events)), key=lambda n: len(order.earlier[n]) - len(order.later[n]))
    placed = placed_events(analysis)
    return [events[number] for number in numbers if events[number].id in placed]


def _order(analysis: Analysis) -> Order:
    numbers = {event.id: number for number, event in enumerate(analysis.events)}
    labels = dict(fact(numbers[c.source], UNKNOWN, numbers[c.target]) for c in analysis.candidates)
    labels.update(fact(numbers[r.source], LABELS.index(r.relation), numbers[r.target]) for r in analysis.relations)
    return Order(len(numbers), labels)


def _points(order: Order) -> "networkx.DiGraph":
    import networkx

    graph = networkx.DiGraph()
    graph.add_nodes_from(range(2 * order.size))
    graph.add_edges_from((other, point) for point, others in order.earlier_points().items() for other in others)
    return graph


def _malformed(analysis: Analysis) -> Iterator[str]:
    events, times = {event.id for event in analysis.events}, {None, *(time.id for time in analysis.times)}
    for event in analysis.events:
        if event.time not in times:
            yield f"{event.id} is at {event.time}, which is missing"
    for candidate in analysis.candidates:
        if candidate.source not in events or candidate.target not in events:
            yield f"the candidate {candidate.source}, {candidate.target} names a missing event"
    seen = set()
    for relation in analysis.relations:
        pair = frozenset((relation.source, relation.target))
        if len(pair) < 2 or not pair <= events:
            yield f"{relation.source} {relation.relation} {relation.target} does not join two events of the document"
        elif pair in seen:
            yield f"{relation.source} and {relation.target} have two relations"
        seen.add(pair)


def _misplaced(analysis: Analysis) -> Iterator[str]:
    placed = placed_events(analysis)
    related = {event for relation in analysis.relations for event in (relation.source, relation.target)}
    for event in analysis.events:
        if event.id not in placed and (event.id in related or event.earliest or event.latest):
            yield f"{event.id} is unreal, but lies on the timeline"
    for time in analysis.times:
        if (time.earliest or MIN_TIME) > (time.latest or MAX_TIME):
            yield f"{time.id} has its earliest after its latest"


def _unheeded(analysis: Analysis, labels: Labelling) -> Iterator[str]:
    numbers = {event.id: number for number, event in enumerate(analysis.events)}
    for fix in analysis.corrections:
        if isinstance(fix, DateCorrection):
            event = analysis.events[numbers[fix.event]] if fix.event in numbers else None
            holds = event and fix.earliest <= (event.earliest or MIN_TIME) and (event.latest or MAX_TIME) <= fix.latest
        elif fix.source in numbers and fix.target in numbers:
            pair, label = fact(numbers[fix.source], LABELS.index(fix.relation), numbers[fix.target])
            holds = fix.source == fix.target or labels.get(pair, UNKNOWN) == label
        else:
            holds = False
        if not holds:
            yield f"correction {fix.id} does not hold"


def _unclosed(analysis: Analysis, order: Order) -> Iterator[str]:
    exempt = {frozenset((c.source, c.target)) for c in analysis.corrections if not isinstance(c, DateCorrection)}
    for cut in order_cuts(order):
        (a, b), label = cut[-1]
        source, target = analysis.events[a].id, analysis.events[b].id
        if (pair := frozenset((source, target))) not in exempt:
            exempt.add(pair)
            yield f"{source} {LABELS[label]} {target} is implied, but not stated"


def _misdated(analysis: Analysis) -> Iterator[str]:
    """No event may start after the latest end of one that it is before or overlaps."""
    dates = {event.id: Interval.of(event) for event in analysis.events}
    for event, date in dates.items():
        if date.earliest > date.latest:
            yield f"{event} has its earliest, {date.earliest}, after its latest, {date.latest}"
    for edge in analysis.relations:
        for first, second, exempt in (edge.source, edge.target, "AFTER"), (edge.target, edge.source, "BEFORE"):
            if edge.relation != exempt and dates[second].is_before(dates[first]):
                earliest, latest = dates[first].earliest, dates[second].latest
                yield f"{second} ends by {latest}, but the order has it end after {first} starts, from {earliest}"
