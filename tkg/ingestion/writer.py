"""Finished documents, written a batch to a transaction."""

import logging
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace
from functools import partial

from tkg.errors import DatabaseError
from tkg.graph import Database, Transaction, documents
from tkg.ingestion.executor import Done, Item, OrderedExecutor
from tkg.ingestion.jobs import Job
from tkg.ingestion.run_stats import RunStats
from tkg.ingestion.tasks import Failure, work
from tkg.questions.indexing import index_documents
from tkg.records import Analysis
from tkg.settings import Settings

BATCH_DOCUMENTS = 300
BATCH_CHARACTERS = 2_000_000
BUSY_SECONDS = 10
"""The longest that a finished document waits for its batch to fill."""
IDLE_SECONDS = 0.5
"""The same, when no other document is being worked on."""

log = logging.getLogger(__name__)

Batch = list[tuple[Job, Analysis]]


class Writer:
    def __init__(self, database: Database, stats: RunStats, settings: Settings) -> None:
        self._database = database
        self._tally = stats
        self._settings = settings
        self._batch: Batch = []
        self._candidates = 0
        self._characters = 0
        self._opened_at = 0.0
        self._scale = 1.0

    def drain(
        self, executor: OrderedExecutor, items: Iterable[Item], choose: Callable[[list[Item]], Iterable[Job]]
    ) -> None:
        """Write all that the executor finishes, also when it ends in an error."""
        with closing(executor.through(items, choose)) as ticks:
            try:
                for finished in ticks:
                    self.add(finished, idle=executor.idle)
            finally:
                self.flush()

    def add(self, finished: list[Done], *, idle: bool = False) -> None:
        """Take in results, and write the batch if it is full or has waited long enough."""
        for job, result in finished:
            if isinstance(result, Failure):
                self._tally.fail(job, result.reason)
                continue
            if not self._batch:
                self._opened_at, self._scale = time.monotonic(), 1
            self._batch.append((job, result))
            self._candidates += len(result.candidates)
            self._characters += len(result.document.text)
            if (
                len(self._batch) >= BATCH_DOCUMENTS * self._scale
                or self._candidates >= self._database.batch_pairs
                or self._characters >= BATCH_CHARACTERS
            ):
                self.flush()
        if time.monotonic() - self._opened_at > (IDLE_SECONDS if idle else BUSY_SECONDS * self._scale):
            self.flush()
        self._tally.show_progress(len(self._batch))

    def flush(self) -> None:
        batch, self._batch, self._candidates, self._characters = self._batch, [], 0, 0
        if batch:
            self._write(batch)

    def _write(self, batch: Batch) -> None:
        try:
            written, warnings = self._database.write(partial(self._store, batch))
        except DatabaseError:
            raise
        except Exception as error:
            # The transaction is undone; halving finds the document at fault and keeps the others.
            if len(batch) == 1:
                self._tally.fail(batch[0][0], Failure.of(error).reason)
            else:
                self._write(batch[: len(batch) // 2])
                self._write(batch[len(batch) // 2 :])
            return
        for warning in warnings:
            log.warning("%s", warning)
        for job, _ in batch:
            self._tally.count(job.outcome if job.document.id in written else "unchanged")

    def _store(self, batch: Batch, tx: Transaction) -> tuple[set[str], list[str]]:
        """What is stored is read again here, under the lock: others may have written since the batch was begun."""
        states = documents.states(tx, (job.document.id for job, _ in batch))
        whole: dict[str, Analysis] = {}
        orders: dict[str, Analysis] = {}
        warnings: list[str] = []
        for job, analysis in batch:
            id = analysis.document.id
            state = states.get(id)
            if job.from_graph and (state is None or state.fingerprint != documents.fingerprint(job.document)):
                continue
            if isinstance(job.subject, Analysis) and job.from_graph:
                orders[id] = analysis
            else:
                whole[id] = analysis
        for id, analysis in whole.items():
            if id in states and states[id].corrected and not analysis.corrections:
                whole[id], lost = self._with_corrections(documents.load_one(tx, id), analysis)
                warnings += lost
        written = list(whole.values())
        if whole:
            documents.store(tx, written)
        if orders:
            written += [orders[id] for id in documents.store_order(tx, list(orders.values()))]
        index_documents(tx, written)
        return {analysis.document.id for analysis in written}, warnings

    def _with_corrections(self, old: Analysis, new: Analysis) -> tuple[Analysis, list[str]]:
        from tkg.corrections.commands import carry_over

        carried, lost = carry_over(old, replace(new, relations=(), inference=None, proven=False))
        return work(carried, self._settings, resolve=new.resolved), lost
