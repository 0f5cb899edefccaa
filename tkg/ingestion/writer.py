"""Finished documents, gathered into batches and written in the order of the input."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from functools import partial

from tkg.errors import DatabaseError
from tkg.graph import Database, link_queue, schema
from tkg.ingestion.batches import Batch, BatchStore, NotAllNewError, Written
from tkg.ingestion.executor import Item, OrderedExecutor
from tkg.ingestion.jobs import Job
from tkg.ingestion.relink import finish_linking, report_dormant
from tkg.ingestion.run_stats import RunStats
from tkg.ingestion.tasks import Failure, Ready, prepare_for_writing

BATCH_DOCUMENTS = 1_000
BATCH_CHARACTERS = 2_000_000
BUSY_SECONDS = 10
"""The longest that a finished document waits for its batch to fill."""
LONGEST_BUSY_SECONDS = 60
"""In a long load that grows to a fifth of the time so far, up to this, since each large write has a fixed cost."""
IDLE_SECONDS = 0.5
"""The longest wait when no other document is being worked on."""


class Writer:
    def __init__(self, database: Database, stats: RunStats, *, link_later: bool = False) -> None:
        self._database = database
        self._stats = stats
        self._store = BatchStore(database, link_later=link_later)
        self._batch: Batch = []
        self._pairs = 0
        self._characters = 0
        self._opened_at = 0.0
        self._idle_at = time.monotonic()
        self._threads: ThreadPoolExecutor | None = None
        self._under_way: deque[tuple[Batch, Future[Written]]] = deque()

    def drain(
        self, executor: OrderedExecutor, items: Iterable[Item], choose: Callable[[list[Item]], Iterable[Job]]
    ) -> None:
        """Write all that the executor finishes, also when it ends in an error."""
        finish_linking(self._database, stop=executor.stop)
        with self._database.reading() as tx:
            dictionary = link_queue.stored_dictionary(tx)
        with ExitStack() as held:
            if executor.is_remote and self._database.connections > 1:
                self._threads = held.enter_context(ThreadPoolExecutor(self._database.connections, "tkg-writer"))
            ticks = held.enter_context(
                closing(executor.through(items, choose, partial(prepare_for_writing, dictionary)))
            )
            try:
                for finished in ticks:
                    self.add(finished, idle=executor.idle)
            finally:
                self.flush()

    def add(self, finished: Iterable[tuple[Job, Ready | Failure]], *, idle: bool = False) -> None:
        """Take in results, and write the batch if it is full or has waited long enough."""
        for job, result in finished:
            if isinstance(result, Failure):
                self._stats.fail(job, result.reason)
                continue
            if not self._batch:
                self._opened_at = time.monotonic()
            self._batch.append((job, result))
            self._pairs += result.pair_count
            self._characters += len(job.document.text)
            if (
                len(self._batch) >= BATCH_DOCUMENTS
                or self._pairs >= self._database.batch_pairs
                or self._characters >= BATCH_CHARACTERS
            ):
                self._send()
        now = time.monotonic()
        self._idle_at = now if idle else self._idle_at
        busy_seconds = min(max((now - self._idle_at) / 5, BUSY_SECONDS), LONGEST_BUSY_SECONDS)
        if now - self._opened_at > (IDLE_SECONDS if idle else busy_seconds):
            self._send()
        self._collect(keep=self._database.connections)
        self._stats.show_progress(len(self._batch) + sum(len(batch) for batch, _ in self._under_way))

    def flush(self) -> None:
        """Return once all that was taken in is written."""
        self._send()
        self._collect(keep=0)

    def _send(self) -> None:
        batch, self._batch, self._pairs, self._characters = self._batch, [], 0, 0
        if not batch:
            return
        busy = {job.document.id for other, _ in self._under_way for job, _ in other}
        if self._threads and self._store.suits_bulk(batch) and busy.isdisjoint(job.document.id for job, _ in batch):
            self._collect(keep=self._database.connections - 1)
            # Each batch is linked and committed after the one before it, and fails if that one does.
            wait_for_turn = self._under_way[-1][1].result if self._under_way else lambda: None
            self._under_way.append((batch, self._threads.submit(self._store.write_in_bulk, batch, wait_for_turn)))
            return
        self._collect(keep=0)
        self._write(batch, bulk=self._store.suits_bulk(batch))

    def _collect(self, keep: int) -> None:
        """Count the batches that other threads have written, waiting until at most `keep` are under way."""
        while self._under_way and (len(self._under_way) > keep or self._under_way[0][1].done()):
            batch, future = self._under_way[0]
            if (error := future.exception()) is None:
                self._under_way.popleft()
                self._count(batch, future.result())
                continue
            wait([future for _, future in self._under_way])
            failed, self._under_way = self._under_way, deque()
            if isinstance(error, DatabaseError):
                raise error
            for batch, _ in failed:
                self._write(batch, bulk=False)

    def _write(self, batch: Batch, *, bulk: bool) -> None:
        try:
            written = self._store.write_in_bulk(batch) if bulk else self._store.write(batch)
        except DatabaseError:
            raise
        except Exception as error:
            # The transaction is undone; halving finds the document at fault and keeps the others.
            if bulk and not isinstance(error, NotAllNewError) and self._is_queued(batch):
                finish_linking(self._database)
                self._count(batch, Written())
            elif bulk:
                self._write(batch, bulk=False)
            elif len(batch) == 1:
                self._stats.fail(batch[0][0], Failure.of(error).reason)
            else:
                self._write(batch[: len(batch) // 2], bulk=False)
                self._write(batch[len(batch) // 2 :], bulk=False)
            return
        self._count(batch, written)

    def _is_queued(self, batch: Batch) -> bool:
        """Whether a bulk write stored the batch, and failed only to link it."""
        with self._database.reading() as tx:
            return bool(tx.existing(schema.UNLINKED, (job.document.id for job, _ in batch)))

    def _count(self, batch: Batch, written: Written) -> None:
        report_dormant(written.dormant)
        self._stats.counts.dormant += [correction.id for correction in written.dormant]
        for place, (job, _) in enumerate(batch):
            if place in written.clashes:
                self._stats.clash(job)
            else:
                self._stats.settle(job, "unchanged" if place in written.outdated else job.outcome)
