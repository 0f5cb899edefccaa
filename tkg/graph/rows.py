"""An analysis as rows of the schema's tables, and back."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from operator import itemgetter
from typing import Any

from tkg.graph import schema
from tkg.graph.database import Row
from tkg.graph.packing import pack, unpack
from tkg.records import (
    Analysis,
    Argument,
    Candidate,
    Correction,
    DateCorrection,
    Document,
    Event,
    Evidence,
    OrderCorrection,
    Relation,
    Time,
)
from tkg.zh.sentences import Sentences

Rows = dict[schema.Table, list[Row]]

DAMAGE = (TypeError, ValueError, LookupError, AttributeError, zlib.error)
"""What rows that were changed from outside can raise on their way back."""

_PAIR = itemgetter(0, 1)

EVENT_ORDER = ("time", "earliest", "latest")
DOCUMENT_ORDER = ("corrections", "inference", "resolved", "proven", "relations")
"""With `EVENT_ORDER`, the properties that resolving sets."""


def node_id(document: str, local: str) -> str:
    return f"{document}#{local}"


def split_id(node: str) -> tuple[str, str]:
    """The document's id and the local id. A document's id may itself hold a `#`."""
    document, _, local = node.rpartition("#")
    return document, local


def fingerprint(document: Document) -> str:
    """Equal for two documents exactly when analysing the second again would change nothing."""
    import hashlib  # queries do without it, and it slows their start

    given = [document.text, document.published, document.title, document.url, document.triggers]
    return hashlib.blake2b(json.dumps(given).encode(), digest_size=16).hexdigest()


def all_events(analysis: Analysis) -> tuple[Event, ...]:
    """The events of the text, then those of the headline. Each is an `Event` node."""
    return analysis.events + analysis.title_events


def to_rows(analysis: Analysis) -> Rows:
    """Every row of a document, with nodes ahead of the edges that need them."""
    document, times, events = analysis.document, analysis.times, all_events(analysis)
    time_ids = {time.id: node_id(document.id, time.id) for time in times}
    ids = {event.id: node_id(document.id, event.id) for event in events}
    sentences = Sentences(document.text)
    involves: list[Row] = [
        (ids[event.id], argument.text, argument.role, position, argument.start, argument.end)
        for event in events
        for position, argument in enumerate(event.args)
    ]
    return {
        schema.DOCUMENT: [(
            document.id, document.title, document.url, document.publisher, document.published, document.text,
            None if document.triggers is None else _json(document.triggers), fingerprint(document), analysis.model,
            _pack_evidence(analysis.candidates), *document_order(analysis),
            len(times), len(events), len(involves), len(analysis.candidates),
        )],
        schema.TIME: [
            (time_ids[t.id], document.id, t.text, t.type, t.value, t.mod, t.reference, t.earliest, t.latest, t.anchor,
             position, t.start, t.end)
            for position, t in enumerate(times)
        ],
        schema.EVENT: [
            (ids[e.id], document.id, e.text, e.type, e.status,
             document.title if in_title else sentences.around(e.start), document.published,
             e.linked_time, e.same_as, e.time, e.earliest, e.latest, in_title, position, e.start, e.end)
            for position, e in enumerate(events)
            for in_title in [position >= len(analysis.events)]
        ],
        schema.ENTITY: [(row[1], None) for row in involves],
        schema.MENTIONS_TIME: [(document.id, time) for time in time_ids.values()],
        schema.MENTIONS_EVENT: [(document.id, event) for event in ids.values()],
        schema.ANCHORED_ON_TIME: [(time_ids[t.id], time_ids[t.anchor]) for t in times if t.anchor in time_ids],
        schema.ANCHORED_ON_EVENT: [(time_ids[t.id], ids[t.anchor]) for t in times if t.anchor in ids],
        schema.INVOLVES: involves,
        schema.SAME_AS: [(ids[e.id], ids[e.same_as]) for e in events if e.same_as],
        schema.CANDIDATE: [
            (ids[c.source], ids[c.target], c.before, c.after, c.overlap, c.unknown) for c in analysis.candidates
        ],
        **order_rows(analysis),
    }  # fmt: skip


def order_rows(analysis: Analysis) -> Rows:
    """The edges that resolving makes."""
    document = analysis.document.id
    ids = {event.id: node_id(document, event.id) for event in all_events(analysis)}
    before: list[Row] = []
    overlap: list[Row] = []
    for r in analysis.relations:
        first, second = (r.target, r.source) if r.relation == "AFTER" else (r.source, r.target)
        (overlap if r.relation == "OVERLAP" else before).append((ids[first], ids[second], r.confidence, r.reason))
    return {
        schema.AT: [(ids[e.id], node_id(document, e.time)) for e in all_events(analysis) if e.time],
        schema.BEFORE: before,
        schema.AFTER: [(second, first, confidence, reason) for first, second, confidence, reason in before],
        schema.OVERLAP: overlap,
    }


def document_order(analysis: Analysis) -> Row:
    corrections = pack_corrections(analysis.corrections)
    return corrections, analysis.inference, analysis.resolved, analysis.proven, len(analysis.relations)


WITHOUT_PAIRS = (schema.DOCUMENT, schema.TIME, schema.EVENT, schema.INVOLVES)
READ_BACK = (*WITHOUT_PAIRS, schema.CANDIDATE, schema.BEFORE, schema.OVERLAP)
"""The tables that `from_rows` reads. The others repeat what these say."""


def from_rows(rows: Rows) -> Analysis:
    """The analysis that one document's rows hold. Edges that leave the document are passed over."""
    stored = dict(zip(schema.DOCUMENT.properties, rows[schema.DOCUMENT][0], strict=True))
    triggers = None if stored["triggers"] is None else tuple(map(tuple, json.loads(stored["triggers"])))
    document = Document(
        stored["id"], stored["text"], stored["published"], stored["title"], stored["url"], triggers, stored["publisher"]
    )
    times = tuple(
        Time(split_id(node)[1], start, end, *properties)
        for node, _, *properties, _, start, end in _by_position(rows[schema.TIME])
    )
    arguments = defaultdict(list)
    for node, name, role, _, start, end in _by_position(rows[schema.INVOLVES]):
        arguments[node].append(Argument(role, start, end, name))
    event_rows = _by_position(rows[schema.EVENT])
    events = tuple(
        Event(split_id(node)[1], start, end, text, kind, status, linked, same_as, tuple(arguments[node]), *order)
        for node, _, text, kind, status, _, _, linked, same_as, *order, _, _, start, end in event_rows
    )
    in_text = sum(not row[-4] for row in event_rows)

    places = {row[0]: place for place, row in enumerate(event_rows)}
    ids = [event.id for event in events]

    def pairs(table: schema.Edges) -> list[tuple[int, int, Row]]:
        return [
            (places[row[0]], places[row[1]], row[2:]) for row in rows[table] if row[0] in places and row[1] in places
        ]

    evidence = _unpack_evidence(stored["evidence"]) if rows[schema.CANDIDATE] else {}
    candidates = tuple(
        Candidate(ids[a], ids[b], before, after, overlap, unknown, evidence.get((ids[a], ids[b]), ()))
        for a, b, (before, after, overlap, unknown) in sorted(pairs(schema.CANDIDATE), key=_PAIR)
    )
    ordered: list[Row] = [(min(a, b), max(a, b), "OVERLAP", *rest) for a, b, rest in pairs(schema.OVERLAP)]
    ordered += [(a, b, "BEFORE", *rest) if a < b else (b, a, "AFTER", *rest) for a, b, rest in pairs(schema.BEFORE)]
    relations = tuple(Relation(ids[a], ids[b], *rest) for a, b, *rest in sorted(ordered, key=_PAIR))
    corrections = tuple(map(read_correction, json.loads(stored["corrections"] or "[]")))
    return Analysis(
        document,
        times,
        events[:in_text],
        candidates,
        stored["model"],
        corrections,
        relations,
        stored["inference"],
        stored["proven"],
        events[in_text:],
    )


def pack_corrections(corrections: Iterable[Correction]) -> str | None:
    fields = [asdict(correction) for correction in corrections]
    return _json(fields) if fields else None


def read_correction(fields: Mapping[str, Any]) -> Correction:
    return DateCorrection(**fields) if "event" in fields else OrderCorrection(**fields)


def _by_position(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: row[-3])


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _pack_evidence(candidates: Iterable[Candidate]) -> str | None:
    """Each distinct piece once, then the pieces of each pair, deflated: as plain text it would outweigh the graph."""
    pieces: dict[Evidence, int] = {}
    pairs = [
        (c.source, c.target, *[pieces.setdefault(piece, len(pieces)) for piece in c.evidence])
        for c in candidates
        if c.evidence
    ]
    if not pairs:
        return None
    kinds: dict[tuple[Any, ...], int] = {}
    cases = [(kinds.setdefault((p.rule, p.cue, p.labels, p.weights), len(kinds)), p.because) for p in pieces]
    return pack([list(kinds), cases, pairs])


def _unpack_evidence(packed: str | None) -> dict[tuple[str, str], tuple[Evidence, ...]]:
    if packed is None:
        return {}
    kinds, cases, pairs = unpack(packed)
    pieces = []
    for kind, because in cases:
        rule, cue, labels, weights = kinds[kind]
        pieces.append(Evidence(rule, cue, tuple(labels), because, tuple(weights)))
    return {(source, target): tuple(pieces[number] for number in numbers) for source, target, *numbers in pairs}
