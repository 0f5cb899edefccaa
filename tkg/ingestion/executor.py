"""Keeps the workers busy and hands back their results in the order of the input, in bounded memory."""

import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from tkg.ingestion.jobs import Job
from tkg.ingestion.prefetch import Prefetcher
from tkg.ingestion.tasks import Failure, Finish, Result, analysis_alone, model_name, process_all
from tkg.ingestion.workers import WorkerDiedError, Workers
from tkg.settings import Settings

# Work is weighed in characters of text.
SMALLEST_WEIGHT = 250
"""The weight of an item that is shorter than this, or has no text."""
CHUNK = 4_000
"""The weight of one task: enough to hide the cost of sending it, little enough to share the last ones evenly."""
READ_AHEAD = 60_000
IN_FLIGHT = 200_000
"""The weight in flight for each worker: enough to last while a batch is written."""
MOST_IN_FLIGHT = 4_000_000
"""The cap for all workers together: a large cluster would only pile up results in front of the one writer."""

TICK_SECONDS = 0.05
GRACE_SECONDS = 5
"""How long the work in hand may go on after a request to stop."""

Item = TypeVar("Item")


def _weigh(item: object) -> int:
    return max(len(item.document.text), SMALLEST_WEIGHT) if isinstance(item, Job) else SMALLEST_WEIGHT


class OrderedExecutor:
    def __init__(
        self, workers: Workers, settings: Settings, *, stop: threading.Event | None, resolve: bool = True
    ) -> None:
        self.settings = settings
        self.resolve = resolve
        self.stop = stop or threading.Event()
        self._workers = workers
        self._running: deque[tuple[list[Job], Future[list[Any]]]] = deque()
        self._weight = 0
        self._finish: Finish[Any] = analysis_alone

    @property
    def is_remote(self) -> bool:
        return self._workers.is_remote

    @property
    def idle(self) -> bool:
        return not self._running

    def model_name(self) -> str:
        return self._workers.result(self._workers.submit(model_name, self.settings))

    def through(
        self, items: Iterable[Item], choose: Callable[[list[Item]], Iterable[Job]], finish: Finish[Result]
    ) -> Generator[list[tuple[Job, Result | Failure]], None, None]:
        """Run the jobs that `choose` makes of the items. Yields at every tick, even when nothing has finished."""
        self._finish = finish
        prefetcher = Prefetcher(items, _weigh, READ_AHEAD)
        jobs: Iterator[Job] | None = None
        give_up_at = float("inf")
        try:
            while (jobs or self._running or not prefetcher.exhausted) and time.monotonic() < give_up_at:
                if self.stop.is_set():
                    prefetcher.close()
                    give_up_at = min(give_up_at, time.monotonic() + GRACE_SECONDS)
                if jobs is None and (taken := prefetcher.take(TICK_SECONDS if self.idle else 0)):
                    jobs = iter(choose(taken))
                if jobs and self._submit_while_room(jobs):
                    jobs = None
                yield self._collect()
            prefetcher.raise_failure()
        finally:
            prefetcher.close()
            for _, future in self._running:
                future.cancel()
            self._running.clear()
            self._weight = 0

    def _submit_while_room(self, jobs: Iterator[Job]) -> bool:
        """Whether the jobs ran out."""
        while self._weight < min(IN_FLIGHT * self._workers.count, MOST_IN_FLIGHT):
            chunk, weight = [], 0
            while weight < CHUNK and (job := next(jobs, None)):
                chunk.append(job)
                weight += _weigh(job)
            if chunk:
                self._running.append((chunk, self._submit(chunk)))
                self._weight += weight
            if weight < CHUNK:
                return True
        return False

    def _submit(self, chunk: list[Job]) -> Future[list[Any]]:
        return self._workers.submit(
            process_all, [job.subject for job in chunk], self.settings, self.resolve, self._finish
        )

    def _collect(self) -> list[tuple[Job, Any]]:
        done: list[tuple[Job, Any]] = []
        if self._running:
            wait([self._running[0][1]], TICK_SECONDS)
        while self._running and self._running[0][1].done():
            chunk, future = self._running.popleft()
            self._weight -= sum(map(_weigh, chunk))
            try:
                done += zip(chunk, self._workers.result(future), strict=True)
            except WorkerDiedError:
                done += [(job, self._retry_singly(job)) for job in chunk]
                self._resubmit()
        return done

    def _retry_singly(self, job: Job) -> Any:
        """Try a job by itself: only a document that kills its worker a second time is to blame."""
        try:
            return self._workers.result(self._submit([job]))[0]
        except WorkerDiedError as error:
            return Failure.of(error)

    def _resubmit(self) -> None:
        """The death of one process fails every task of its pool."""
        self._running = deque(
            (chunk, self._submit(chunk) if future.done() and not future.cancelled() and future.exception() else future)
            for chunk, future in self._running
        )
