"""Where the analysis runs: on a thread beside the caller, or in processes of its own."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, Self, TypeVar

from tkg.errors import TkgError, UsageError
from tkg.garbage_collection import collect_rarely

Result = TypeVar("Result")


class WorkerDiedError(TkgError):
    """The process that ran a task is gone. The task may be to blame, or the machine."""


class Workers:
    """One thread, so that the caller can write to the database meanwhile."""

    is_remote = False

    def __init__(self) -> None:
        self._executor = self._start()

    @property
    def count(self) -> int:
        return 1

    def submit(self, task: Callable[..., Result], *arguments: Any) -> Future[Result]:
        return self._executor.submit(task, *arguments)

    def result(self, future: Future[Result]) -> Result:
        """Wait for a task. After a WorkerDiedError the workers are ready for more."""
        return future.result()

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)

    def _start(self) -> Executor:
        return ThreadPoolExecutor(1, thread_name_prefix="tkg-worker")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Processes(Workers):
    """Worker processes. Each is started when there is work for it, and loads the model once."""

    def __init__(self, count: int) -> None:
        self._count = count
        super().__init__()

    @property
    def count(self) -> int:
        return self._count

    def submit(self, task: Callable[..., Result], *arguments: Any) -> Future[Result]:
        try:
            return super().submit(task, *arguments)
        except BrokenProcessPool:
            self._replace()
            return super().submit(task, *arguments)

    def result(self, future: Future[Result]) -> Result:
        try:
            return future.result()
        except BrokenProcessPool:
            raise WorkerDiedError("its worker process died, perhaps for lack of memory") from None

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)

    def _start(self) -> Executor:
        # A forked child would inherit the database's threads and file locks.
        return ProcessPoolExecutor(self._count, multiprocessing.get_context("spawn"), _set_up_worker)

    def _replace(self) -> None:
        self._executor.shutdown()
        self._executor = self._start()
        try:
            self._executor.submit(os.getpid).result()
        except BrokenProcessPool:
            raise TkgError(
                "worker processes cannot start; a script that asks for them needs `if __name__ == '__main__':`"
            ) from None


def _set_up_worker() -> None:
    # Ctrl-C reaches the whole process group; the parent decides what is finished first.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_rarely()
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def start_workers(count: int, scheduler: str | None = None) -> Workers:
    if count < 1:
        raise UsageError(f"workers is 1 or more, not {count}")
    if scheduler is None:
        return Workers() if count == 1 else Processes(count)
    try:
        from tkg.ingestion.cluster import Cluster
    except ImportError:
        raise TkgError("--scheduler needs Dask: pip install 'tkg[cluster]'") from None
    return Cluster(scheduler)
