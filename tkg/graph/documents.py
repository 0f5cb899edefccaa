"""Storing, loading and deleting whole documents."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from tkg.errors import DatabaseError, NotFoundError
from tkg.graph import rows, schema
from tkg.graph.database import Database, Transaction
from tkg.graph.rows import Rows, fingerprint, node_id, split_id
from tkg.records import Analysis

__all__ = [
    "State", "delete", "fingerprint", "ids", "load", "load_one", "node_id", "pages", "read_rows", "split_id", "states",
    "store", "store_order", "walk", "write_order",
]  # fmt: skip

_PAGE_DOCUMENTS = 200
_PAGE_PAIRS = 50_000

_READERS: dict[schema.Table, str] = {
    schema.DOCUMENT: "read_documents",
    schema.TIME: "read_times",
    schema.EVENT: "read_events",
    schema.ANCHORED_ON_TIME: "read_time_anchors",
    schema.ANCHORED_ON_EVENT: "read_event_anchors",
    schema.AT: "read_at",
    schema.INVOLVES: "read_involves",
    schema.SAME_AS: "read_same_as",
    schema.CANDIDATE: "read_candidates",
    schema.BEFORE: "read_before",
    schema.AFTER: "read_after",
    schema.OVERLAP: "read_overlap",
}


@dataclass(frozen=True, slots=True)
class State:
    """What decides whether a stored document needs work."""

    fingerprint: str
    model: str
    resolved: bool
    corrections: str | None

    @property
    def corrected(self) -> bool:
        return self.corrections is not None


def states(tx: Transaction, ids: Iterable[str]) -> dict[str, State]:
    """Of those documents that are stored."""
    wanted = list(dict.fromkeys(ids))
    return {row[0]: State(*row[1:]) for row in tx.rows("documents/states", ids=wanted)} if wanted else {}


def ids(
    tx: Transaction, *, pending: bool = False, other_than_model: str | None = None, corrected: bool = False
) -> list[str]:
    """The ids of the documents that meet every condition given, sorted."""
    return sorted(
        document
        for document, model, resolved, is_corrected in tx.rows("documents/list")
        if not (pending and resolved) and model != other_than_model and (is_corrected or not corrected)
    )


def pages(db: Database, ids: Sequence[str]) -> Iterator[list[str]]:
    """The ids in groups that are small enough to read at once, however long the documents are."""
    for start in range(0, len(ids), _PAGE_DOCUMENTS):
        group = list(ids[start : start + _PAGE_DOCUMENTS])
        with db.reading() as tx:
            sizes = {document: size or 0 for document, size in tx.rows("documents/sizes", ids=group)}
        page: list[str] = []
        pairs = 0
        for document in group:
            if pairs >= _PAGE_PAIRS:
                yield page
                page, pairs = [], 0
            page.append(document)
            pairs += sizes.get(document, 0)
        yield page


def store(tx: Transaction, analyses: Iterable[Analysis]) -> None:
    """Store each document in place of any with its id."""
    latest = {analysis.document.id: analysis for analysis in analyses}
    delete(tx, latest)
    _add(tx, map(rows.to_rows, latest.values()))


def store_order(tx: Transaction, analyses: Iterable[Analysis]) -> list[str]:
    """`write_order` for documents loaded in an earlier transaction, passing over those that have changed since."""
    latest = {analysis.document.id: analysis for analysis in analyses}
    stored = {key: (state.fingerprint, state.model, state.corrections) for key, state in states(tx, latest).items()}
    current = [
        analysis
        for key, analysis in latest.items()
        if stored.get(key)
        == (fingerprint(analysis.document), analysis.model, rows.pack_corrections(analysis.corrections))
    ]
    write_order(tx, current)
    return [analysis.document.id for analysis in current]


def write_order(tx: Transaction, analyses: Sequence[Analysis]) -> None:
    """Replace the order, the events' dates and the corrections of stored documents, and nothing else."""
    if not analyses:
        return
    for kind in ("at", "before", "after", "overlap"):
        tx.rows(f"documents/delete_{kind}", ids=[analysis.document.id for analysis in analyses])
    tx.update(schema.DOCUMENT, rows.DOCUMENT_ORDER, [(a.document.id, *rows.document_order(a)) for a in analyses])
    dates = [(node_id(a.document.id, e.id), e.time, e.earliest, e.latest) for a in analyses for e in rows.all_events(a)]
    tx.update(schema.EVENT, rows.EVENT_ORDER, dates)
    _add(tx, map(rows.order_rows, analyses))


def load(tx: Transaction, ids: Iterable[str], *, pairs: bool = True) -> list[Analysis]:
    """Those of the documents that are stored, in the order asked for.

    Without `pairs` they have no candidates and no relations, which are most of what there is to read.
    """
    analyses = []
    for document, stored in read_rows(tx, ids, rows.READ_BACK if pairs else rows.WITHOUT_PAIRS).items():
        try:
            analyses.append(rows.from_rows(stored))
        except rows.DAMAGE as error:
            raise DatabaseError(f"the stored document {document} is damaged; delete it and ingest it again") from error
    return analyses


def load_one(tx: Transaction, id: str) -> Analysis:
    for analysis in load(tx, [id]):
        return analysis
    raise NotFoundError(f"there is no document with the id {id}")


def walk(db: Database, ids: Sequence[str]) -> Iterator[Analysis]:
    """`load` a page at a time, so that writers get their turn and memory stays flat. Each document is whole."""
    for page in pages(db, ids):
        with db.reading(snapshot=True) as tx:
            analyses = load(tx, page)
        yield from analyses


def read_rows(tx: Transaction, ids: Iterable[str], tables: Iterable[schema.Table] = _READERS) -> dict[str, Rows]:
    """The rows of each stored document, as they are in the database."""
    found: dict[str, Rows] = {document: defaultdict(list) for document in ids}
    if found:
        for table in tables:
            for row in tx.rows(f"documents/{_READERS[table]}", ids=list(found)):
                found[row[0]][table].append(row[1:])
    return {document: stored for document, stored in found.items() if stored[schema.DOCUMENT]}


def delete(tx: Transaction, ids: Iterable[str]) -> list[str]:
    """Delete documents with all that only they hold, and return the ids of those that were stored."""
    wanted = list(dict.fromkeys(ids))
    found = states(tx, wanted)
    stored = [document for document in wanted if document in found]
    if stored:
        names = [name for (name,) in tx.rows("documents/entities_of", ids=stored)]
        for part in ("events", "times", "documents"):
            tx.rows(f"documents/delete_{part}", ids=stored)
        if names:
            tx.rows("documents/delete_unused_entities", names=names)
    return stored


def _add(tx: Transaction, documents: Iterable[Rows]) -> None:
    batch: Rows = defaultdict(list)
    for document in documents:
        for table, table_rows in document.items():
            batch[table] += table_rows
    for table, table_rows in batch.items():
        tx.add(table, table_rows)
