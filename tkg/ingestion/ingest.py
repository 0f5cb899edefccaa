"""From sources to the graph, once or round after round."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial

from tkg.errors import DatabaseError
from tkg.graph import Database, documents
from tkg.ingestion.duplicates import DuplicateTracker
from tkg.ingestion.executor import OrderedExecutor
from tkg.ingestion.inputs import one_round
from tkg.ingestion.jobs import Job
from tkg.ingestion.run_stats import RunStats
from tkg.ingestion.writer import Writer
from tkg.sources import Poller, Reject

log = logging.getLogger(__name__)


def ingest(database: Database, items: Iterable[Job | Reject], executor: OrderedExecutor, stats: RunStats) -> None:
    writer = Writer(database, stats, executor.settings)
    with closing(DuplicateTracker()) as seen:
        writer.drain(executor, items, partial(_choose, database, seen, stats, executor.resolve))
    stats.sum_up_dates()


def poll(
    database: Database, new_poller: Callable[[], Poller], seconds: float, executor: OrderedExecutor, stats: RunStats
) -> None:
    while not executor.stop.is_set():
        try:
            # A round that fails may leave its reader at work, so its poller is not used again.
            with new_poller() as poller:
                _rounds(database, poller, seconds, executor, stats)
        except (DatabaseError, OSError) as error:
            log.error("%s; trying again in %g s", error, seconds)
            executor.stop.wait(seconds)


def _rounds(database: Database, poller: Poller, seconds: float, executor: OrderedExecutor, stats: RunStats) -> None:
    while not executor.stop.is_set():
        before = stats.counts.total
        ingest(database, one_round(poller), executor, stats)
        poller.stored()
        if stats.counts.total > before and not executor.stop.is_set():
            log.info("so far: %s", stats.counts)
        executor.stop.wait(seconds)


def _choose(
    database: Database, seen: DuplicateTracker, stats: RunStats, resolve: bool, items: list[Job | Reject]
) -> Iterator[Job]:
    """The jobs that are needed. A document that is stored as it stands needs none."""
    with database.reading() as tx:
        states = documents.states(tx, (item.document.id for item in items if isinstance(item, Job)))
    for item in items:
        if isinstance(item, Reject):
            stats.reject(item)
            continue
        document = item.document
        state = states.get(document.id)
        if item.arrival and item.arrival.extent == "stand-in" and state:
            # The article could not be fetched this time, and its summary must not replace it.
            stats.count("unchanged")
            continue
        fingerprint = documents.fingerprint(document)
        earlier = seen.swap(document.id, fingerprint, item.place)
        latest = earlier or state
        if latest is None or latest.fingerprint != fingerprint:
            if earlier:
                log.warning(
                    "%s: duplicate id %s: a different document at %s has the same id, and this one replaces it",
                    *(item.place, document.id, earlier.place),
                )
            stats.check_date(document)
            yield replace(item, outcome="revised" if latest else "new")
        elif resolve and not earlier and state and not state.resolved:
            with database.reading(snapshot=True) as tx:
                pending = documents.load(tx, [document.id])
            yield from (Job(analysis, item.place, "unchanged", from_graph=True) for analysis in pending)
        else:
            stats.count("unchanged")
