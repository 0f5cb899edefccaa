"""Work on documents that were analysed before: resolving, analysing again, and restoring from an export."""

import threading
from collections.abc import Iterator
from functools import partial

from tkg.errors import UsageError
from tkg.graph import Database, documents
from tkg.graph.backup import Export
from tkg.ingestion.executor import OrderedExecutor
from tkg.ingestion.jobs import Job
from tkg.ingestion.run_stats import RunStats
from tkg.ingestion.writer import Writer
from tkg.settings import Settings
from tkg.sources import Reject


def rework(database: Database, ids: list[str], executor: OrderedExecutor, stats: RunStats, *, from_text: bool) -> None:
    """Resolve stored documents from their candidates, or analyse them again from their text."""
    stats.expected = len(ids)
    Writer(database, stats, executor.settings).drain(executor, ids, partial(_load, database, stats, from_text))


def _load(database: Database, stats: RunStats, from_text: bool, ids: list[str]) -> Iterator[Job]:
    for wanted in documents.pages(database, ids):
        with database.reading(snapshot=True) as tx:
            found = {analysis.document.id: analysis for analysis in documents.load(tx, wanted)}
        for id in wanted:
            if id in found:
                yield Job(found[id].document if from_text else found[id], id, from_graph=True)
            else:
                stats.reject(Reject(id, None, "no document has this id", None))


def restore(database: Database, export: Export, stats: RunStats, stop: threading.Event | None) -> None:
    """Store the analyses of an export. Those before a damaged place in it are kept."""
    if export.zone != database.zone:
        raise UsageError(f"the export's times are in the zone {export.zone}, and the graph's in {database.zone}")
    stats.expected = export.documents
    writer = Writer(database, stats, Settings())
    try:
        for analysis in export.analyses:
            if stop and stop.is_set():
                stats.counts.stopped = True
                break
            writer.add([(Job(analysis, analysis.document.id, "new"), analysis)])
    finally:
        writer.flush()
