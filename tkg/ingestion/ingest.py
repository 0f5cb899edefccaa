"""From sources to the graph, once or round after round."""

import logging
from collections.abc import Callable, Iterable
from contextlib import closing

from tkg.errors import DatabaseError
from tkg.graph import Database
from tkg.ingestion.duplicates import DuplicateTracker
from tkg.ingestion.executor import OrderedExecutor
from tkg.ingestion.inputs import one_round
from tkg.ingestion.jobs import Job
from tkg.ingestion.run_stats import RunStats
from tkg.ingestion.writer import Writer
from tkg.sources import Poller, Reject

log = logging.getLogger(__name__)


def ingest(database: Database, items: Iterable[Job | Reject], executor: OrderedExecutor, stats: RunStats) -> None:
    with closing(DuplicateTracker(database, stats, executor.resolve)) as tracker:
        _round(database, items, tracker, executor, stats)


def poll(
    database: Database, new_poller: Callable[[], Poller], seconds: float, executor: OrderedExecutor, stats: RunStats
) -> None:
    while not executor.stop.is_set():
        try:
            # A round that fails may leave its reader at work, so its poller is not used again.
            with new_poller() as poller, closing(DuplicateTracker(database, stats, executor.resolve)) as tracker:
                while not executor.stop.is_set():
                    before = stats.counts.total
                    _round(database, one_round(poller), tracker, executor, stats)
                    poller.stored()
                    if stats.counts.total > before and not executor.stop.is_set():
                        log.info("so far: %s", stats.counts)
                    executor.stop.wait(seconds)
        except (DatabaseError, OSError) as error:
            log.error("%s; trying again in %g s", error, seconds)
            executor.stop.wait(seconds)


def _round(
    database: Database,
    items: Iterable[Job | Reject],
    tracker: DuplicateTracker,
    executor: OrderedExecutor,
    stats: RunStats,
) -> None:
    writer = Writer(database, stats)
    writer.drain(executor, items, tracker.choose)
    while not executor.stop.is_set() and (waiting := tracker.waiting()):
        writer.drain(executor, waiting, tracker.choose)
    tracker.end_round()
    stats.sum_up_dates()
