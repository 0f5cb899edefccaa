"""Bringing a graph of an earlier release up to date when it is first opened. No document is analysed again."""

import logging
import time
from typing import cast

from tkg.errors import DatabaseError
from tkg.graph import Database, documents, format_1
from tkg.graph.backup import Export
from tkg.graph.bolt import Neo4j
from tkg.graph.schema import FORMAT
from tkg.ingestion.relink import begin_relink, finish_linking
from tkg.ingestion.run_stats import OnProgress, RunStats
from tkg.ingestion.stored import store_export

REPORT_SECONDS = 5

log = logging.getLogger(__name__)


def upgrade(database: Database) -> None:
    log.warning("upgrading the graph at %s to format %d; this is done once", database.name, FORMAT)
    if isinstance(database, Neo4j):
        format_1.convert_in_place(database, _reporter("converted"))
        finish_linking(database, on_progress=_reporter("linked"))
        database.write(format_1.end_conversion)
        database.format = FORMAT
    else:
        from tkg.graph.embedded import Embedded  # It cannot be imported on Windows.

        cast(Embedded, database).rebuild(lambda new: _copy(database, new))
    log.info("the graph is upgraded; `tkg reanalyze` would read its articles again with the present model")


def upgrade_links(database: Database) -> None:
    log.warning("the graph at %s was linked by another release and is linked again; this is done once", database.name)
    if isinstance(database, Neo4j):
        database.create_schema()
    begin_relink(database)
    finish_linking(database, on_progress=_reporter("linked"))


def _copy(old: Database, new: Database) -> None:
    with old.reading() as tx:
        ids = documents.ids(tx)
    stats = RunStats(on_progress=_reporter("converted"))
    store_export(new, Export(old.zone, len(ids), format_1.walk(old, ids)), stats, None)
    if stats.counts.failed:
        raise DatabaseError(f"the graph at {old.name} was left as it was, since not every document could be upgraded")
    finish_linking(new, on_progress=_reporter("linked"), everything=True)


def _reporter(done: str) -> OnProgress:
    """Any command may be the one that upgrades, so progress goes to the log."""
    reported_at, reported = time.monotonic(), -1

    def report(count: int, total: int | None) -> None:
        nonlocal reported_at, reported
        if count != reported and (count == total or time.monotonic() - reported_at > REPORT_SECONDS):
            reported_at, reported = time.monotonic(), count
            log.info("upgrading: %s of %s documents %s", f"{count:,}", f"{total or 0:,}", done)

    return report
