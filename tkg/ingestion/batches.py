"""What one batch does to the graph: store, link, and apply the corrections again."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from tkg import corrections, linking
from tkg.graph import Database, Transaction, documents, link_queue, schema
from tkg.ingestion.jobs import Job
from tkg.ingestion.tasks import Ready

BULK_PAIRS = 20_000
"""From this many edges between events, about ten articles, new documents are worth the fixed cost of a bulk write."""

Batch = list[tuple[Job, Ready]]


@dataclass(slots=True)
class Written:
    outdated: set[int] = field(default_factory=set)
    """The places in the batch of results for documents that were revised, corrected or deleted meanwhile."""
    clashes: set[int] = field(default_factory=set)
    """The places of new documents whose ids another process has taken meanwhile."""
    dormant: list[corrections.Corrected] = field(default_factory=list)


class NotAllNewError(Exception):
    """A batch that was to be written in bulk has a document that is stored by now."""


class BatchStore:
    """With `link_later`, documents are left in the queue, to be linked in order of date."""

    def __init__(self, database: Database, *, link_later: bool = False) -> None:
        self._database = database
        self._link_later = link_later
        self._linker = linking.Linker()
        self._fewest_pairs = BULK_PAIRS

    def suits_bulk(self, batch: Batch) -> bool:
        return (
            all(job.outcome == "new" and ready.rows for job, ready in batch)
            and len(set(_ids(batch))) == len(batch)
            and _pairs(batch) >= self._fewest_pairs
        )

    def write(self, batch: Batch) -> Written:
        return self._database.write(partial(self._write, batch))

    def write_in_bulk(self, batch: Batch, wait_for_turn: Callable[[], object] = lambda: None) -> Written:
        """The documents wait in the queue between the two steps, so after a crash the next command links them."""

        def add(tx: Transaction) -> None:
            if tx.existing(schema.DOCUMENT, _ids(batch)):
                raise NotAllNewError
            self._add(tx, batch)
            if not self._link_later:
                link_queue.add_in_order(tx, (job.document.id for job, ready in batch if ready.resolved))

        def finish(tx: Transaction) -> Written:
            if not self._link_later:
                link_queue.remove(tx, _ids(batch))
            return Written(dormant=self._link(tx, batch))

        # The batch after a large one goes the same way however small it is, so a large load leaves no log to replay.
        self._fewest_pairs = 0 if _pairs(batch) >= BULK_PAIRS else BULK_PAIRS
        return self._database.write_in_bulk(add, finish, wait_for_turn)

    def _write(self, batch: Batch, tx: Transaction) -> Written:
        """What is stored is read again here, under the lock: others may have written since the batch was begun.

        A revision is unlinked only once all before it are linked, so the graph does not depend on where batches end.
        """
        written = Written()
        states = documents.states(tx, _ids(batch))
        stored = set(states)
        run: Batch = []
        orders: dict[int, Ready] = {}

        def write_run() -> None:
            self._add(tx, run)
            written.dormant += self._link(tx, run)
            run.clear()

        for place, (job, ready) in enumerate(batch):
            id = job.document.id
            if job.must_be_new and id in states:
                written.clashes.add(place)
            elif job.from_graph and (id not in states or states[id].fingerprint != documents.fingerprint(job.document)):
                written.outdated.add(place)
            elif ready.rows is None:
                orders[place] = ready
            else:
                if id in stored:
                    write_run()
                    self._linker.unlink(tx, [id])
                    documents.delete(tx, [id])
                stored.add(id)
                run.append((job, ready))
                if id in states and states[id].corrected:
                    # Those that follow must be linked against it as corrected.
                    write_run()
        write_run()
        if orders:
            current = set(documents.store_order(tx, [ready.analysis for ready in orders.values() if ready.analysis]))
            written.outdated |= {place for place in orders if batch[place][0].document.id not in current}
            ordered = [batch[place] for place in orders if place not in written.outdated]
            waiting = tx.existing(schema.UNLINKED, current)
            linked = {id for id in current if states[id].resolved}.difference(waiting)
            self._linker.refresh(tx, [r.analysis for job, r in ordered if r.analysis and job.document.id in linked])
            link_queue.remove(tx, waiting)
            written.dormant += self._link(tx, [(job, r) for job, r in ordered if job.document.id not in linked])
        return written

    def _add(self, tx: Transaction, batch: Batch) -> None:
        documents.add(tx, (ready.rows for _, ready in batch if ready.rows))
        if self._link_later:
            link_queue.add_by_date(tx, ((job.document.id, job.document.published) for job, r in batch if r.resolved))

    def _link(self, tx: Transaction, batch: Batch) -> list[corrections.Corrected]:
        if self._link_later or not batch:
            return []
        self._linker.link(tx, [ready.article for _, ready in batch if ready.article])
        return corrections.reapply(tx, self._linker, _ids(batch))


def _pairs(batch: Batch) -> int:
    return sum(ready.pair_count for _, ready in batch)


def _ids(batch: Batch) -> list[str]:
    return [job.document.id for job, _ in batch]
