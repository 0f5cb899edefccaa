"""Reading a graph of format 1, and converting one in Neo4j where it stands.

Format 1 has no publishers, headline events, identity keys or linking. It keeps the rules' evidence for each pair, a
search index of `Passage` nodes, and SAME_AS edges across documents.
"""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from tkg.errors import DatabaseError
from tkg.graph import catalog, documents, link_queue, linked_schema, rows, schema
from tkg.graph.database import Database, Transaction
from tkg.graph.packing import unpack
from tkg.ordering.migrate import recover_weights
from tkg.records import Analysis

if TYPE_CHECKING:
    from tkg.graph.bolt import Neo4j

_READERS = {table: documents.READERS[table] for table in rows.READ_BACK} | {
    schema.DOCUMENT: "graph/format_1_documents",
    schema.EVENT: "graph/format_1_events",
}
_LABELS = ("TkgGraph", "Document", "Time", "Event", "Entity", "Term")

# `TkgGraph.upgrade` holds the first of these and the id of the last converted document, and then the second.
_CONVERTED_UP_TO, _LINKING = "converted up to ", "linking"

log = logging.getLogger(__name__)


def walk(db: Database, ids: list[str]) -> Iterator[Analysis]:
    for page in documents.pages(db, ids):
        with db.reading() as tx:
            stored = documents.read_rows(tx, page, _READERS)
        yield from map(_analysis, stored.values())


def convert_in_place(db: "Neo4j", on_progress: Callable[[int, int | None], None]) -> None:
    """Give the documents what format 2 adds, remove the old index, and leave the graph to be linked.

    Users may have edges of their own to its nodes, so those stay. The work is too much for one transaction: the first
    one marks the graph as being upgraded, and whichever process opens it next goes on from the last one that ended.
    """
    if db.format == 1:
        _require_new_labels_unused(db)
        db.create_schema()
        db.write(_begin)
    with db.reading() as tx:
        ids, done = documents.ids(tx), _converted_up_to(tx)
    if done is None:
        return
    left = [id for id in ids if id > done]
    count = len(ids) - len(left)
    for page in documents.pages(db, left):
        db.write(lambda tx, page=page: _convert(tx, page))  # type: ignore[misc]
        on_progress(count := count + len(page), len(ids))
    db.run_alone("MATCH (p:Passage) CALL (p) { DETACH DELETE p } IN TRANSACTIONS OF 200 ROWS")
    db.run_alone("DROP CONSTRAINT tkg_Passage IF EXISTS")
    db.write(_hand_over_to_linking)


def end_conversion(tx: Transaction) -> None:
    """Call once the converted graph is linked."""
    _set_progress(tx, None)


def _analysis(stored: rows.Rows) -> Analysis:
    """A document that was damaged from outside keeps what can be read, so that it does not keep the graph closed."""
    try:
        analysis = rows.from_rows(stored)
    except rows.DAMAGE:
        own = rows.document_properties(stored)
        log.warning("the document %s is damaged, so only its text is kept; run `tkg reanalyze`", own["id"])
        return Analysis(rows.read_document(*(own[name] for name in rows.GIVEN)))
    try:
        # The property that now holds the rules' weights held their evidence.
        weights = recover_weights(analysis, dict(_evidence(analysis.rule_weights)))
    except rows.DAMAGE:
        log.warning("the evidence of the document %s is damaged; `tkg reanalyze` it", analysis.document.id)
        weights = ""
    return replace(analysis, rule_weights=weights)


def _evidence(packed: str) -> Iterable[tuple[tuple[str, str], list]]:
    kinds, cases, pairs = unpack(packed) if packed else ((), (), ())
    return (((source, target), [kinds[cases[case][0]] for case in own]) for source, target, *own in pairs)


def _require_new_labels_unused(db: Database) -> None:
    """Linking would take a user's own nodes and edges of these kinds for its own, and delete them."""
    patterns = {table.name: f"(:{table.name})" for table in catalog.NODES if table.name not in _LABELS}
    for table in linked_schema.EDGES:
        patterns[table.name] = f"(:{table.source.name})-[:{table.name}]->(:{table.target.name})"
    with db.reading() as tx:
        used = [name for name, pattern in patterns.items() if tx.execute(f"MATCH {pattern} RETURN 1 LIMIT 1", {})[1]]
        if used and tx.rows("graph/format")[0][0] == 1:
            raise DatabaseError(
                f"the graph at {db.name} must be upgraded to format 2, which needs {', '.join(used)} for itself; "
                "rename your own nodes and edges of those names first"
            )


def _begin(tx: Transaction) -> None:
    if tx.rows("graph/format")[0][0] == 1:
        tx.update(schema.GRAPH, ["format", "upgrade"], [("graph", schema.FORMAT, _CONVERTED_UP_TO)])


def _convert(tx: Transaction, page: list[str]) -> None:
    done = _converted_up_to(tx)
    if done is None or page[-1] <= done:
        return
    stored = documents.read_rows(tx, [id for id in page if id > done], _READERS)
    analyses = [_analysis(own) for own in stored.values()]
    tx.each("graph/format_1_unlink", stored)
    tx.update(schema.DOCUMENT, ["evidence"], [(a.document.id, a.rule_weights or None) for a in analyses])
    tx.update(schema.EVENT, ["in_title"], [(row[0], False) for own in stored.values() for row in own[schema.EVENT]])
    documents.add(tx, (rows.DocumentRows(rows.key_rows(analysis.document), {}) for analysis in analyses))
    _set_progress(tx, _CONVERTED_UP_TO + page[-1])


def _hand_over_to_linking(tx: Transaction) -> None:
    if _converted_up_to(tx) is not None:
        link_queue.set_must_clear(tx, True)
        _set_progress(tx, _LINKING)


def _converted_up_to(tx: Transaction) -> str | None:
    progress = tx.rows("graph/unfinished")[0][0] or ""
    return progress.removeprefix(_CONVERTED_UP_TO) if progress.startswith(_CONVERTED_UP_TO) else None


def _set_progress(tx: Transaction, progress: str | None) -> None:
    tx.update(schema.GRAPH, ["upgrade"], [("graph", progress)])
