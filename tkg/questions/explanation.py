"""`why`: the chain of evidence for the order of two events."""

from collections.abc import Iterator, Sequence

from tkg.questions import messages
from tkg.questions.answers import Explanation, Step
from tkg.questions.finding import Target
from tkg.questions.in_document import Article, chained
from tkg.questions.order import Edge, Order, Placement, by_dates
from tkg.questions.reader import Reader
from tkg.records import LABELS, MIRROR
from tkg.times.interval import Interval


def explain(reader: Reader, a: Target, b: Target, *, briefly: bool = False) -> Explanation:
    """`briefly` reads no article's edges where the dates or `PRECEDES` decide."""
    placement, chain, against = None, list[Edge](), None
    if a.cluster and b.cluster and a.cluster.id != b.cluster.id:
        order = Order(reader, b.cluster)
        if (placement := order.place(a.cluster)) and not briefly:
            edges = order.edges.get(a.cluster.id, [])
            # The edge between the two mentions themselves, if there is one, is the most direct evidence.
            edges.sort(key=lambda edge: (edge.source, edge.target) != (a.row.id, b.row.id))
            chain = [edge for edge in edges if edge.relation == placement.relation][:1]
            against = next((edge for edge in edges if edge.relation == MIRROR[placement.relation] != "OVERLAP"), None)
            if not chain and a.cluster.interval.overlaps(b.cluster.interval):
                chain = _through_another(Order(reader, a.cluster), order, placement)
    if placement is None and a.row.document == b.row.document:
        article = Article(reader, a.row.document)
        chain = next(filter(None, (article.chains(b.row.id, label).get(a.row.id) for label in LABELS[:3])), [])
        placement = chained(chain) if chain else None
    if placement is None and (a.row.id == b.row.id or (a.row.cluster and a.row.cluster == b.row.cluster)):
        return Explanation(a.row, b.row, "OVERLAP", 1.0, tuple(_steps(reader, a.row.id, [], b.row.id)))
    placement = placement or by_dates(Interval.of(a.row), Interval.of(b.row), 0)
    if placement is None:
        return Explanation(a.row, b.row, "UNKNOWN", 0.0, ())
    steps = tuple(_steps(reader, a.row.id, chain or [Edge(a.row.id, b.row.id, *placement)], b.row.id))
    other = against and messages.OTHER_ORDER.format(
        document=against.source.rpartition("#")[0], relation=against.relation
    )
    return Explanation(a.row, b.row, placement.relation, round(placement.confidence, 3), steps, other or None)


def _through_another(a: Order, b: Order, placement: Placement) -> list[Edge]:
    """Two articles' edges that meet in a third cluster."""
    relation = placement.relation
    chains = [
        [Edge(first.target, first.source, relation, first.confidence, first.reason), second]
        for cluster in sorted(a.edges.keys() & b.edges.keys())
        for first in a.edges[cluster][:1]
        for second in b.edges[cluster][:1]
        if MIRROR[first.relation] == second.relation == relation
    ]
    return max(chains, key=lambda chain: chained(chain).confidence, default=[])


def _steps(reader: Reader, start: str, chain: Sequence[Edge], end: str) -> Iterator[Step]:
    """The chain's edges, with a `SAME_AS` step wherever it passes to another report of the same event."""

    def step(source: str, target: str, *grounds: object) -> Step:
        row = reader.mention(source)
        return Step(source, target, *grounds, row.document, row.sentence)  # type: ignore[arg-type, call-arg]

    for edge in (*chain, None):
        if start != (following := edge.source if edge else end):
            yield step(start, following, "SAME_AS", 1.0, messages.SAME_EVENT)
        if edge:
            yield step(edge.source, edge.target, edge.relation, round(edge.confidence, 3), edge.reason)
            start = edge.target
