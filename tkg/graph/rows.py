"""An analysis as rows of the schema's tables, and back."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from tkg.graph import schema
from tkg.graph.database import Row
from tkg.records import LABELS, Analysis, Argument, Correction, DateCorrection, Document, Event, OrderCorrection, Time
from tkg.zh.sentences import Sentences

if TYPE_CHECKING:
    from tkg.graph.pair_rows import PairRows
    from tkg.pairs import Candidates, Relations

Rows = dict[schema.Table, list[Row]]

DAMAGE = (TypeError, ValueError, LookupError, AttributeError, zlib.error)
"""What rows that were changed from outside can raise on their way back."""

EVENT_ORDER = ("time", "earliest", "latest")
DOCUMENT_ORDER = ("corrections", "inference", "resolved", "proven", "relations")
"""With `EVENT_ORDER`, the properties that resolving sets."""

GIVEN = ("id", "text", "published", "title", "url", "triggers", "publisher")
"""The properties that a source gives, as `read_document` takes them."""

WITHOUT_PAIRS = (schema.DOCUMENT, schema.TIME, schema.EVENT, schema.INVOLVES)
WITHOUT_CANDIDATES = (*WITHOUT_PAIRS, schema.BEFORE, schema.OVERLAP)
READ_BACK = (*WITHOUT_CANDIDATES, schema.CANDIDATE)
"""The tables that `from_rows` reads. The others repeat what these say."""


@dataclass(frozen=True, slots=True)
class DocumentRows:
    """Rows that are ready to load. Workers make them, and they are cheap to send between processes."""

    tables: Rows
    """Nodes come ahead of the edges that need them."""
    pairs: dict[schema.Edges, "PairRows"]


def node_id(document: str, local: str) -> str:
    return f"{document}#{local}"


def split_id(node: str) -> tuple[str, str]:
    """The document's id and the local id. A document's id may itself hold a `#`."""
    document, _, local = node.rpartition("#")
    return document, local


def fingerprint(document: Document) -> str:
    """Equal for two documents exactly when analysing the second again would change nothing."""
    return _digest([document.text, document.published, document.title, document.url, document.triggers], 16)


def version(fingerprint: str, model: str) -> str:
    """Names one reading of an article. Two with the same version have the same event ids."""
    return _digest([fingerprint, model], 6)


def all_events(analysis: Analysis) -> tuple[Event, ...]:
    """The events of the text, then those of the headline. Each is an `Event` node."""
    return analysis.events + analysis.title_events


def to_rows(analysis: Analysis) -> DocumentRows:
    # Questions write nothing, and these imports would slow their start.
    from tkg.graph.pair_rows import candidate_rows

    document, events = analysis.document, all_events(analysis)
    ids = {event.id: node_id(document.id, event.id) for event in events}
    sentences = Sentences(document.text)
    involves: list[Row] = [
        (ids[event.id], argument.text, argument.role, position, argument.start, argument.end)
        for event in events
        for position, argument in enumerate(event.args)
    ]
    order = order_rows(analysis)
    tables: Rows = {
        schema.DOCUMENT: [(
            document.id, document.title, document.url, document.publisher, document.published, document.text,
            None if document.triggers is None else _json(document.triggers), fingerprint(document), analysis.model,
            analysis.rule_weights or None, *document_order(analysis),
            len(analysis.times), len(events), len(involves), len(analysis.candidates),
        )],
        schema.EVENT: [
            (ids[e.id], document.id, e.text, e.type, e.status,
             document.title if in_title else sentences.around(e.start), document.published,
             e.linked_time, e.same_as, e.time, e.earliest, e.latest, in_title, position, e.start, e.end)
            for position, e in enumerate(events)
            for in_title in [position >= len(analysis.events)]
        ],
        schema.ENTITY: [(row[1], None) for row in involves],
        schema.MENTIONS_EVENT: [(document.id, event) for event in ids.values()],
        schema.INVOLVES: involves,
        schema.SAME_AS: [(ids[e.id], ids[e.same_as]) for e in events if e.same_as],
        **time_rows(analysis),
        **key_rows(document),
        **order.tables,
    }  # fmt: skip
    nodes = order.pairs[schema.BEFORE].nodes
    return DocumentRows(tables, {schema.CANDIDATE: candidate_rows(analysis, nodes), **order.pairs})


def time_rows(analysis: Analysis) -> Rows:
    """The times, with their edges from the document and to their anchors."""
    document, times = analysis.document.id, analysis.times
    ids = {time.id: node_id(document, time.id) for time in times}
    events = {event.id for event in analysis.events}
    return {
        schema.TIME: [
            (ids[t.id], document, t.text, t.type, t.value, t.mod, t.reference, t.earliest, t.latest, t.anchor,
             position, t.start, t.end)
            for position, t in enumerate(times)
        ],
        schema.MENTIONS_TIME: [(document, time) for time in ids.values()],
        schema.ANCHORED_ON_TIME: [(ids[t.id], ids[t.anchor]) for t in times if t.anchor in ids],
        schema.ANCHORED_ON_EVENT: [(ids[t.id], node_id(document, t.anchor)) for t in times if t.anchor in events],
    }  # fmt: skip


def key_rows(document: Document) -> Rows:
    """The keys by which `tkg.sources` finds the document again when its article comes back under another id."""
    from tkg.sources.identity import keys

    own = list(dict.fromkeys(keys(document)))
    return {schema.KEY: [(key,) for key in own], schema.IDENTIFIES: [(key, document.id) for key in own]}


def order_rows(analysis: Analysis) -> DocumentRows:
    """The edges that resolving makes."""
    from tkg.graph.pair_rows import relation_rows

    document = analysis.document.id
    at: list[Row] = [(node_id(document, e.id), node_id(document, e.time)) for e in all_events(analysis) if e.time]
    return DocumentRows({schema.AT: at}, relation_rows(analysis, [node_id(document, e.id) for e in analysis.events]))


def document_order(analysis: Analysis) -> Row:
    corrections = pack_corrections(analysis.corrections)
    return corrections, analysis.inference, analysis.resolved, analysis.proven, len(analysis.relations)


def document_properties(rows: Rows) -> dict[str, Any]:
    return dict(zip(schema.DOCUMENT.properties, rows[schema.DOCUMENT][0], strict=True))


def from_rows(rows: Rows) -> Analysis:
    """The analysis that one document's rows hold. Edges that leave the document are passed over."""
    stored = document_properties(rows)
    times = tuple(
        Time(split_id(node)[1], start, end, *properties)
        for node, _, *properties, _, start, end in _by_position(rows[schema.TIME])
    )
    arguments = defaultdict(list)
    for node, name, role, _, start, end in _by_position(rows[schema.INVOLVES]):
        arguments[node].append(Argument(role, start, end, name))
    events: list[Event] = []
    title_events: list[Event] = []
    for node, _, text, kind, status, _, _, linked, same, *order, in_title, _, start, end in _by_position(
        rows[schema.EVENT]
    ):
        event = Event(split_id(node)[1], start, end, text, kind, status, linked, same, tuple(arguments[node]), *order)
        (title_events if in_title else events).append(event)
    places = {node_id(stored["id"], event.id): place for place, event in enumerate(events)}
    return Analysis(
        read_document(*(stored[name] for name in GIVEN)),
        times,
        tuple(events),
        _candidates(rows[schema.CANDIDATE], places),
        stored["model"],
        tuple(map(read_correction, json.loads(stored["corrections"] or "[]"))),
        _relations(rows[schema.BEFORE], rows[schema.OVERLAP], places),
        stored["inference"],
        stored["proven"],
        tuple(title_events),
        stored["evidence"] or "",
    )


def read_document(
    id: str, text: str, published: str, title: str, url: str, triggers: str | None, publisher: str
) -> Document:
    spans = None if triggers is None else tuple(map(tuple, json.loads(triggers)))
    return Document(id, text, published, title, url, spans, publisher)


def pack_corrections(corrections: Iterable[Correction]) -> str | None:
    fields = [asdict(correction) for correction in corrections]
    return _json(fields) if fields else None


def read_correction(fields: Mapping[str, Any]) -> Correction:
    return DateCorrection(**fields) if "event" in fields else OrderCorrection(**fields)


def _candidates(edges: list[Row], places: Mapping[str, int]) -> "Candidates":
    from tkg.pairs import Candidates

    pairs = sorted((places[a], places[b], rest) for a, b, *rest in edges if a in places and b in places)
    return Candidates(_local_ids(places), *zip(*pairs, strict=True))


def _relations(before: list[Row], overlap: list[Row], places: Mapping[str, int]) -> "Relations":
    from tkg.pairs import Relations

    reasons: dict[str, int] = {}
    pairs = []
    for edges, forwards, backwards in ((before, "BEFORE", "AFTER"), (overlap, "OVERLAP", "OVERLAP")):
        labels = LABELS.index(forwards), LABELS.index(backwards)
        for source, target, confidence, reason in edges:
            if source in places and target in places:
                a, b = places[source], places[target]
                ends = (a, b, labels[0]) if a < b else (b, a, labels[1])
                pairs.append((*ends, confidence, reasons.setdefault(reason, len(reasons))))
    return Relations(_local_ids(places), *zip(*sorted(pairs), strict=True), reasons=reasons)  # type: ignore[misc]


def _local_ids(nodes: Iterable[str]) -> list[str]:
    return [split_id(node)[1] for node in nodes]


def _by_position(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: row[-3])


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _digest(value: object, size: int) -> str:
    import hashlib  # Most questions do without it, and it slows their start.

    return hashlib.blake2b(json.dumps(value).encode(), digest_size=size).hexdigest()
