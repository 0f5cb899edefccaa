"""A user's word on an order or a date. It is stored with its document, and the solver takes it as hard."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from typing import Any

from tkg import ordering
from tkg.corrections.migrate import carry_over
from tkg.errors import ConflictError, NotFoundError, UsageError
from tkg.graph import Database, Transaction
from tkg.graph import documents as docs
from tkg.ordering.corrections import corrected_events
from tkg.output import to_json
from tkg.questions.answers import Corrected
from tkg.questions.index import Index
from tkg.questions.indexing import index_documents
from tkg.questions.targets import Reader, checked
from tkg.records import LABELS, Analysis, Correction, DateCorrection, OrderCorrection
from tkg.times import read_period

__all__ = [
    "Corrected", "carry_over", "correct_date", "correct_order",
    "list_corrections", "training_corpus", "undo_correction",
]  # fmt: skip


def correct_order(db: Database, a: str, relation: str, b: str) -> Corrected:
    """State that one event is BEFORE, AFTER or in OVERLAP with another, or that their order is UNKNOWN."""
    label = next((label for label in LABELS if label == relation.upper()), None)
    if label is None:
        raise UsageError(f"unknown relation {relation!r}: choose from {', '.join(LABELS)}")
    if a == b:
        raise UsageError("an order needs two different events")

    def work(tx: Transaction) -> Corrected:
        document, source, target = _in_one_document(Reader(Index(tx), db.zone), checked(a), checked(b))
        return _add(tx, docs.load_one(tx, document), lambda id: OrderCorrection(id, source, target, label))

    return db.write(work)


def correct_date(db: Database, event: str, date: str) -> Corrected:
    """State when an event happened. A date such as 昨天 or 3月5日 counts from the document's publication."""

    def work(tx: Transaction) -> Corrected:
        document, local = docs.split_id(Index(tx).mention(checked(event)).id)
        analysis = docs.load_one(tx, document)
        period = read_period(checked(date), analysis.document.published)
        if period is None:
            raise UsageError(f"the date must be one such as 2025-03-28 or 2025年3月, not “{date}”")
        return _add(tx, analysis, lambda id: DateCorrection(id, local, period.value, period.earliest, period.latest))

    return db.write(work)


def undo_correction(db: Database, id: str) -> Corrected:
    def work(tx: Transaction) -> Corrected:
        document, _, local = id.rpartition("#")
        for analysis in docs.load(tx, [document]):
            for correction in analysis.corrections:
                if correction.id == local:
                    _save(tx, analysis, tuple(other for other in analysis.corrections if other is not correction))
                    return _described(analysis, correction)
        raise NotFoundError(f"there is no correction with the id {id}")

    return db.write(work)


def list_corrections(db: Database, document: str | None = None) -> list[Corrected]:
    if document is None:
        analyses = list(_corrected(db))
    else:
        with db.reading() as tx:
            analyses = [docs.load_one(tx, document)]
    return [_described(analysis, correction) for analysis in analyses for correction in analysis.corrections]


def training_corpus(db: Database) -> Iterator[dict[str, Any]]:
    """Each corrected document as a line of a labelled corpus: the model's reading, as the corrections reordered it."""
    for analysis in _corrected(db):
        record = to_json(analysis if analysis.resolved else ordering.resolve(analysis))
        record["corrections"] = [asdict(_described(analysis, correction)) for correction in analysis.corrections]
        yield record


def _corrected(db: Database) -> Iterator[Analysis]:
    with db.reading() as tx:
        ids = docs.ids(tx, corrected=True)
    return docs.walk(db, ids)


def _in_one_document(reader: Reader, a: str, b: str) -> tuple[str, str, str]:
    """A document that reports both events, and their ids in it. A merged row may carry the id of another report."""
    first, second = reader.index.mention(a), reader.index.mention(b)
    if first.document != second.document:
        ones, others = ([m, *reader.event(m.id).x.mentions] for m in (first, second))
        pairs = [(x, y) for x in ones for y in others if x.document == y.document and x.id != y.id]
        if not pairs:
            raise UsageError(
                f"no document reports both {a} and {b}, so their order follows from their dates: correct a date instead"
            )
        first, second = pairs[0]
    return first.document, docs.split_id(first.id)[1], docs.split_id(second.id)[1]


def _add(tx: Transaction, analysis: Analysis, make: Callable[[str], Correction]) -> Corrected:
    correction = make(f"c{max((int(c.id[1:]) for c in analysis.corrections), default=0) + 1}")
    for earlier in analysis.corrections:
        if make(earlier.id) == earlier:
            return _described(analysis, earlier)
    try:
        _save(tx, analysis, (*analysis.corrections, correction))
    except ConflictError as error:
        culprits = [_described(analysis, c) for c in analysis.corrections if f" {c.id} (" in str(error)]
        named = " and ".join(f"{culprit.id} ({culprit.description})" for culprit in culprits)
        wanted = _described(analysis, correction).description
        raise ConflictError(f"{wanted} contradicts {named}; undo what is wrong first") from error
    return _described(analysis, correction)


def _save(tx: Transaction, analysis: Analysis, corrections: tuple[Correction, ...]) -> None:
    resolved = ordering.resolve(replace(analysis, corrections=corrections), inference=analysis.inference or "full")
    docs.write_order(tx, [resolved])
    index_documents(tx, [resolved])


def _described(analysis: Analysis, correction: Correction) -> Corrected:
    document = analysis.document.id
    events = tuple(docs.node_id(document, event) for event in corrected_events(correction))
    texts = {event.id: event.text for event in analysis.events}
    names = [f"“{texts[event]}” ({event})" for event in corrected_events(correction)]
    id = docs.node_id(document, correction.id)
    if isinstance(correction, DateCorrection):
        return Corrected(id, document, "date", events, correction.value, f"{names[0]} at {correction.value}")
    return Corrected(id, document, "order", events, correction.relation, f" {correction.relation} ".join(names))
