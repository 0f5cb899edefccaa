"""Answers from one article alone, where every mention has its own row and the article's edges decide."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tkg.graph import documents
from tkg.questions import messages
from tkg.questions.answers import Row
from tkg.questions.order import Edge, Placement, by_dates
from tkg.questions.reader import Reader
from tkg.records import MIRROR, Event, Label
from tkg.times.interval import MAX_TIME, Interval


class Article:
    def __init__(self, reader: Reader, id: str) -> None:
        self._reader = reader
        analysis = documents.load_one(reader.tx, id)
        document = analysis.document
        self.notes = [] if analysis.resolved else [messages.PENDING.format(document=id)]
        known = (document.published or MAX_TIME) <= reader.as_of and reader.query.publisher in (
            None,
            document.publisher,
        )
        self.events = {documents.node_id(id, e.id): e for e in analysis.events if known and e.status != "unreal"}
        self._clusters = {row[0]: row[-1] for row in reader.rows("document_reports", document=id)}
        self._into: dict[str, list[Edge]] = defaultdict(list)
        for relation in analysis.relations:
            source, target = (documents.node_id(id, end) for end in (relation.source, relation.target))
            grounds = relation.confidence, relation.reason
            self._into[target].append(Edge(source, target, relation.relation, *grounds))
            self._into[source].append(Edge(target, source, MIRROR[relation.relation], *grounds))

    def in_order(self) -> list[str]:
        """Each event after all that precede it; where that leaves a choice, by date and then as the text has them."""
        earlier = {
            id: {e.source for e in self._into[id] if e.relation == "BEFORE"} & self.events.keys() for id in self.events
        }
        waiting, ordered = Counter({id: len(others) for id, others in earlier.items()}), []
        while waiting:
            ordered.append(id := min(waiting, key=lambda id: (waiting[id], self.events[id].earliest or "")))
            del waiting[id]
            waiting.subtract(e.source for e in self._into[id] if e.relation == "AFTER" and e.source in waiting)
        return ordered

    def chains(self, x: str, relation: Label) -> dict[str, list[Edge]]:
        """The edges from each event with this relation to X. Events far apart are joined through others."""
        chains: dict[str, list[Edge]] = {x: []}
        direct = {edge.source: edge.relation for edge in self._into[x]}
        for target in (reached := [x]):
            for edge in self._into[target]:
                if edge.relation == relation == direct.get(edge.source, relation) and edge.source not in chains:
                    chains[edge.source] = [edge, *chains[target]]
                    reached += [edge.source] * (relation != "OVERLAP")
        return {source: chain for source, chain in chains.items() if chain}

    def beside(self, x: Row, relation: Label) -> dict[str, Placement]:
        placed = {id: by_dates(Interval.of(event), Interval.of(x), 0) for id, event in self.events.items()}
        placed |= {id: chained(chain) for id, chain in self.chains(x.id, relation).items()}
        return {id: placement for id, placement in placed.items() if placement and placement.relation == relation}

    def keeps(self, event: Event, window: Interval) -> bool:
        query = self._reader.query
        is_wanted = query.type in (None, event.type) and (event.status == "future" or not query.planned)
        return is_wanted and window.contains(Interval.of(event))

    def row(self, id: str, placement: Placement | None = None) -> Row:
        row = self._reader.mention(id)
        for cluster in self._reader.clusters([self._clusters[id]] if id in self._clusters else []):
            row = replace(row, cluster=cluster.id, story=cluster.story, summary=cluster.summary, state=cluster.state)
        return replace(row, confidence=round(placement.confidence, 3), reason=placement.reason) if placement else row


def chained(chain: Sequence[Edge]) -> Placement:
    confidence = 1.0
    for edge in chain:
        confidence *= edge.confidence
    return Placement(chain[0].relation, confidence, chain[0].reason if len(chain) == 1 else messages.THROUGH)
