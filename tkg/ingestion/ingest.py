"""From sources to the graph, once or round after round."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial

from tkg.errors import DatabaseError
from tkg.graph import Database, documents
from tkg.ingestion.flow import Flow, Job
from tkg.ingestion.seen import Seen, Sighting
from tkg.ingestion.tally import Tally
from tkg.ingestion.writer import Writer
from tkg.records import Document
from tkg.sources import Poller, Reject, Summary

log = logging.getLogger(__name__)


def ingest(database: Database, items: Iterable[Document | Reject], flow: Flow, tally: Tally) -> None:
    writer = Writer(database, tally, flow.settings)
    with closing(Seen()) as seen:
        writer.drain(flow, items, partial(_choose, database, seen, tally, flow.resolve))
    tally.sum_up_dates()


def poll(database: Database, poller: Poller, seconds: float, flow: Flow, tally: Tally) -> None:
    while not flow.stop.is_set():
        before = tally.counts.total
        try:
            ingest(database, poller.round(), flow, tally)
        except DatabaseError as error:
            log.error("%s; trying again in %g s", error, seconds)
        else:
            if not flow.stop.is_set():
                poller.stored()
                if tally.counts.total > before:
                    log.info("so far: %s", tally.counts)
        flow.stop.wait(seconds)


def _choose(
    database: Database, seen: Seen, tally: Tally, resolve: bool, items: list[Document | Reject]
) -> Iterator[Job]:
    """The jobs that the items need. One that is stored as it stands needs none."""
    ids = list({item.id for item in items if isinstance(item, Document)})
    with database.reading() as tx:
        states = documents.states(tx, ids) if ids else {}
    for item in items:
        if isinstance(item, Reject):
            tally.reject(item)
            continue
        state = states.get(item.id)
        if isinstance(item, Summary) and state:
            # The article could not be fetched this time, and its summary must not replace it.
            tally.count("unchanged")
            continue
        sighting = Sighting(documents.fingerprint(item), item.title or item.text[:20])
        earlier = seen.swap(item.id, sighting)
        latest = earlier or state
        if latest is None or latest.fingerprint != sighting.fingerprint:
            if earlier:
                log.warning(
                    "duplicate id %s: two different documents have it, and the later (%s) replaces the earlier (%s)",
                    *(item.id, sighting.label, earlier.label),
                )
            tally.check_date(item)
            yield Job(item, "revised" if latest else "new")
        elif resolve and not earlier and state and not state.resolved:
            with database.reading() as tx:
                pending = documents.load(tx, [item.id])
            yield from (Job(analysis, "unchanged", from_graph=True) for analysis in pending)
        else:
            tally.count("unchanged")
