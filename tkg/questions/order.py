"""The order of two clusters, and the evidence for it. `before`, `after`, `during` and `why` all decide it here."""

from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from tkg.questions import messages
from tkg.questions.reader import Cluster, Reader, shown
from tkg.records import Label
from tkg.times.interval import Interval

_BY_BOUNDS = 0.8
"""How far a date is trusted that only follows from an article's other events. It is a judgement, not a measurement."""


class Edge(NamedTuple):
    """What one article says: `source` RELATION `target`."""

    source: str
    target: str
    relation: Label
    confidence: float
    reason: str


class Placement(NamedTuple):
    relation: Label
    confidence: float
    reason: str


def by_dates(first: Interval, second: Interval, confidence: float) -> Placement | None:
    dates = {"first": shown(first), "second": shown(second)}
    if first.is_before(second):
        return Placement("BEFORE", confidence or _BY_BOUNDS, messages.EARLIER.format(**dates))
    if second.is_before(first):
        return Placement("AFTER", confidence or _BY_BOUNDS, messages.LATER.format(**dates))
    return None


class Order:
    """Places clusters against X: by dates, else by `PRECEDES`, else by the edges of articles that tell both."""

    def __init__(self, reader: Reader, x: Cluster) -> None:
        self._reader, self.x = reader, x

    @cached_property
    def _precedes(self) -> dict[str, Placement]:
        return {row[0]: Placement(*row[1:]) for row in self._reader.rows("precedes", cluster=self.x.id)}

    @cached_property
    def edges(self) -> dict[str, list[Edge]]:
        """The articles' edges from each other cluster to X, the surest first."""
        edges = defaultdict(list)
        for cluster, *edge in self._reader.rows("article_edges", cluster=self.x.id, as_of=self._reader.as_of):
            edges[cluster].append(Edge(*edge))
        return {cluster: sorted(each, key=lambda e: (-e.confidence, e.source)) for cluster, each in edges.items()}

    def stored(self, cluster: Cluster) -> Placement | None:
        """What `story_before.cypher` and `story_after.cypher` go by."""
        sure = min(cluster.confidence, self.x.confidence)
        return by_dates(cluster.interval, self.x.interval, sure) or self._precedes.get(cluster.id)

    def place(self, cluster: Cluster) -> Placement | None:
        if placement := self.stored(cluster):
            return placement
        votes = Counter[Label]()
        for edge in self.edges.get(cluster.id, ()):
            votes[edge.relation] += edge.confidence  # type: ignore[assignment]
        for relation, weight in votes.most_common(1):
            edge = next(edge for edge in self.edges[cluster.id] if edge.relation == relation)
            return Placement(relation, edge.confidence * weight / (votes.total() or 1), edge.reason)
        return None

    def during(self, cluster: Cluster) -> Placement | None:
        """What overlaps X or is dated within it. Where X took less than a day, the rest of that day counts too."""
        span = Interval.covering(day) if (day := self.x.interval.day) else self.x.interval
        if None not in span.bounds and span.contains(cluster.interval):
            reason = messages.WITHIN.format(first=shown(cluster.interval), second=shown(span))
            return Placement("OVERLAP", min(cluster.confidence, self.x.confidence) or _BY_BOUNDS, reason)
        return placement if (placement := self.place(cluster)) and placement.relation == "OVERLAP" else None
