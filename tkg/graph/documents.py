"""Storing, loading and deleting whole documents."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from tkg.errors import DatabaseError, NotFoundError
from tkg.graph import rows, schema
from tkg.graph.database import Database, Transaction
from tkg.graph.rows import DocumentRows, Rows, fingerprint, node_id, split_id, version
from tkg.records import Analysis, Document

__all__ = [
    "State", "add", "delete", "fingerprint", "identified", "ids", "load", "load_one", "node_id", "pages", "read_rows",
    "split_id", "states", "store", "store_order", "texts", "version", "walk", "write_order", "write_times",
]  # fmt: skip

_PAGE_DOCUMENTS = 200
_PAGE_PAIRS = 50_000
_REREADS = 5

READERS: dict[schema.Table, str] = {
    schema.DOCUMENT: "documents/read_documents",
    schema.TIME: "documents/read_times",
    schema.EVENT: "documents/read_events",
    schema.ANCHORED_ON_TIME: "documents/read_time_anchors",
    schema.ANCHORED_ON_EVENT: "documents/read_event_anchors",
    schema.AT: "documents/read_at",
    schema.INVOLVES: "documents/read_involves",
    schema.SAME_AS: "documents/read_same_as",
    schema.CANDIDATE: "documents/read_candidates",
    schema.BEFORE: "documents/read_before",
    schema.AFTER: "documents/read_after",
    schema.OVERLAP: "documents/read_overlap",
}


class DamagedError(DatabaseError):
    """A document's rows were changed from outside, and no longer make an analysis."""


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


def texts(tx: Transaction, ids: Iterable[str]) -> dict[str, Document]:
    """Those of the documents that are stored, without their analyses."""
    wanted = list(dict.fromkeys(ids))
    return {row[0]: rows.read_document(*row) for row in tx.rows("documents/texts", ids=wanted)} if wanted else {}


def identified(tx: Transaction, keys: Iterable[str]) -> dict[str, list[str]]:
    """For each identity key that is stored, the sorted ids of the documents that have it."""
    found = defaultdict(list)
    for key, document in sorted(map(tuple, tx.each("documents/identified", tx.existing(schema.KEY, keys)))):
        found[key].append(document)
    return dict(found)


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
    add(tx, map(rows.to_rows, latest.values()))


def add(tx: Transaction, documents: Iterable[DocumentRows]) -> None:
    """Write the rows of documents, a table at a time."""
    tables: Rows = defaultdict(list)
    pairs = defaultdict(list)
    for document in documents:
        for table, table_rows in document.tables.items():
            tables[table] += table_rows
        for table, part in document.pairs.items():
            if len(part):
                pairs[table].append(part)
    for table, table_rows in tables.items():
        tx.add(table, table_rows)
    for table, parts in pairs.items():
        tx.add_pairs(table, parts)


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
        tx.each(f"documents/delete_{kind}", [analysis.document.id for analysis in analyses])
    tx.update(schema.DOCUMENT, rows.DOCUMENT_ORDER, [(a.document.id, *rows.document_order(a)) for a in analyses])
    dates = [(node_id(a.document.id, e.id), e.time, e.earliest, e.latest) for a in analyses for e in rows.all_events(a)]
    tx.update(schema.EVENT, rows.EVENT_ORDER, dates)
    add(tx, map(rows.order_rows, analyses))


def write_times(tx: Transaction, analyses: Sequence[Analysis]) -> None:
    """Replace the times of stored documents. That drops the events' AT edges, so call `write_order` next."""
    tx.each("documents/delete_times", [analysis.document.id for analysis in analyses])
    tx.update(schema.DOCUMENT, ["times"], [(analysis.document.id, len(analysis.times)) for analysis in analyses])
    add(tx, (DocumentRows(rows.time_rows(analysis), {}) for analysis in analyses))


def load(tx: Transaction, ids: Iterable[str], *, pairs: bool = True, candidates: bool = True) -> list[Analysis]:
    """Those of the documents that are stored, in the order asked for, each as one commit left it.

    Without `pairs` they have no candidates and no relations, which are most of what there is to read.
    """
    tables = rows.WITHOUT_PAIRS if not pairs else rows.READ_BACK if candidates else rows.WITHOUT_CANDIDATES
    analyses = []
    for document, stored in read_rows(tx, ids, {table: READERS[table] for table in tables}).items():
        try:
            analyses.append(rows.from_rows(stored))
        except rows.DAMAGE as error:
            raise DamagedError(f"the stored document {document} is damaged; delete it and ingest it again") from error
    return analyses


def load_one(tx: Transaction, id: str) -> Analysis:
    for analysis in load(tx, [id]):
        return analysis
    raise NotFoundError(f"there is no document with the id {id}")


def walk(db: Database, ids: Sequence[str]) -> Iterator[Analysis]:
    """`load` a page at a time, so that writers get their turn and memory stays flat. Each document is whole."""
    for page in pages(db, ids):
        with db.reading() as tx:
            analyses = load(tx, page)
        yield from analyses


def read_rows(tx: Transaction, ids: Iterable[str], readers: Mapping[schema.Table, str] = READERS) -> dict[str, Rows]:
    """The rows of each stored document, as they are in the database. `readers` names the query for each table.

    Where a commit can land between two queries, a document that it may have touched is read again. That needs no lock.
    """
    wanted = list(dict.fromkeys(ids))
    found = _read_once(tx, wanted, readers)
    doubtful = [] if tx.isolated else list(found)
    for _ in range(_REREADS):
        if not doubtful:
            break
        now = _read_once(tx, doubtful, {schema.DOCUMENT: readers[schema.DOCUMENT]})
        doubtful = [
            document
            for document in doubtful
            if now.get(document, {}).get(schema.DOCUMENT) != found[document][schema.DOCUMENT]
            or not _is_complete(found[document], readers)
        ]
        again = _read_once(tx, doubtful, readers)
        found = {id: again.get(id, stored) for id, stored in found.items() if id in again or id not in doubtful}
        doubtful = list(again)
    return found


def delete(tx: Transaction, ids: Iterable[str]) -> list[str]:
    """Delete documents with all that only they hold, and return the ids of those that were stored."""
    stored = tx.existing(schema.DOCUMENT, ids)
    if not stored:
        return []
    names = _first_column(tx.each("documents/entities_of", stored))
    keys = _first_column(tx.each("documents/keys_of", stored))
    tx.each("documents/delete_events", stored)
    tx.each("documents/delete_times", stored)
    for table in (schema.DOCUMENT, schema.UNLINKED):
        tx.remove(table, [(document,) for document in stored])
    still_used = identified(tx, keys)
    tx.remove(schema.KEY, [(key,) for key in keys if key not in still_used])
    while names:
        unused = _first_column(tx.each("documents/unused_entities", names))
        # An entity that stayed only for the sake of its aliases goes with the last of them.
        names = _first_column(tx.each("documents/canonical_name", unused))
        tx.remove(schema.ENTITY, [(name,) for name in unused])
    return stored


def _read_once(tx: Transaction, ids: list[str], readers: Mapping[schema.Table, str]) -> dict[str, Rows]:
    own = {row[0]: row[1:] for row in tx.rows(readers[schema.DOCUMENT], ids=ids)} if ids else {}
    found: dict[str, Rows] = {id: defaultdict(list, {schema.DOCUMENT: [own[id]]}) for id in ids if id in own}
    for table, query in readers.items():
        if table != schema.DOCUMENT:
            lists = {id: stored[table] for id, stored in found.items()}
            for row in tx.each(query, found):
                lists[row[0]].append(row[1:])
    return found


def _is_complete(stored: Rows, read: Mapping[schema.Table, str]) -> bool:
    """Whether the tables that were read have as many rows as the document was stored with."""
    recorded = rows.document_properties(stored)
    counted: dict[str, tuple[schema.Table, ...]] = {
        "times": (schema.TIME,),
        "events": (schema.EVENT,),
        "arguments": (schema.INVOLVES,),
        "candidates": (schema.CANDIDATE,),
        "relations": (schema.BEFORE, schema.OVERLAP),
    }
    return all(
        recorded[name] == sum(len(stored[table]) for table in tables)
        for name, tables in counted.items()
        if tables[0] in read
    )


def _first_column(result: Iterable[Sequence[str]]) -> list[str]:
    return sorted({row[0] for row in result})
