"""Work on documents that were analysed before: resolving, analysing again, and restoring from an export."""

import threading
from collections.abc import Iterator
from functools import partial

from tkg import corrections
from tkg.errors import InputError, UsageError
from tkg.graph import Database, documents, rows
from tkg.graph.backup import Export
from tkg.ingestion.executor import OrderedExecutor
from tkg.ingestion.jobs import Job
from tkg.ingestion.relink import finish_linking, use_dictionary
from tkg.ingestion.run_stats import RunStats
from tkg.ingestion.tasks import Ready
from tkg.ingestion.writer import Writer
from tkg.sources import Reject


def rework(database: Database, ids: list[str], executor: OrderedExecutor, stats: RunStats, *, from_text: bool) -> None:
    """Resolve stored documents from their candidates, or analyse them again from their text, the oldest first."""
    stats.expected = len(ids)
    with database.reading() as tx:
        dates = dict(map(tuple, tx.rows("documents/dates", ids=ids))) if ids else {}
    by_date = sorted(ids, key=lambda id: (dates.get(id) or "", id))
    Writer(database, stats).drain(executor, by_date, partial(_load, database, stats, from_text))


def _load(database: Database, stats: RunStats, from_text: bool, ids: list[str]) -> Iterator[Job]:
    for wanted in documents.pages(database, ids):
        with database.reading() as tx:
            found = documents.texts(tx, wanted) if from_text else {a.document.id: a for a in documents.load(tx, wanted)}
        for id in wanted:
            if id in found:
                yield Job(found[id], id, from_graph=True)
            else:
                stats.reject(Reject(id, None, "no document has this id", None))


def restore(database: Database, export: Export, stats: RunStats, stop: threading.Event | None) -> None:
    """Store and link the analyses of an export. Those before a damaged place in it are kept."""
    if export.zone != database.zone:
        raise UsageError(f"the export's times are in the zone {export.zone}, and the graph's in {database.zone}")
    if export.dictionary:
        use_dictionary(database, export.dictionary, replace=False)
    damage, logs = None, []
    try:
        store_export(database, export, stats, stop)
        corrections.check_export(export.corrections)
        logs = export.corrections
    except InputError as error:
        damage = error
    finish_linking(
        database,
        on_progress=stats.on_progress,
        stop=stop,
        everything=True,
        correct=lambda tx, linker: corrections.restore(tx, linker, logs),
    )
    stats.counts.stopped = bool(stop and stop.is_set())
    if damage:
        raise damage


def store_export(database: Database, export: Export, stats: RunStats, stop: threading.Event | None) -> None:
    """Store the analyses, and leave them waiting to be linked: that goes by date, and an export by id."""
    stats.expected = export.documents
    writer = Writer(database, stats, link_later=True)
    try:
        for analysis in export.analyses:
            if stop and stop.is_set():
                break
            ready = Ready(analysis.resolved, rows.to_rows(analysis))
            writer.add([(Job(analysis.document, analysis.document.id, "new"), ready)])
    finally:
        writer.flush()
