"""What surrounds long work: signals, a file of rejects, and the closing counts."""

import logging
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

import typer

from tkg.cli.terminal import print_json, tell
from tkg.errors import UsageError
from tkg.ingestion.run_stats import Counts
from tkg.sources import Reject
from tkg.sources.rejects import RejectFile

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)

log = logging.getLogger(__name__)


def use_one_thread_each() -> None:
    """Keeps the numeric libraries from starting a thread for every core in every worker, only to leave it unused."""
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(name, "1")


@contextmanager
def stop_on_signal() -> Iterator[threading.Event]:
    """The first SIGINT or SIGTERM sets the event. A second one kills, which loses no stored document either."""
    stop = threading.Event()

    def ask_to_stop(*_: object) -> None:
        for number in STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        # The interrupted code may hold the event's lock.
        threading.Thread(target=stop.set).start()

    usual = [signal.signal(number, ask_to_stop) for number in STOP_SIGNALS]
    try:
        yield stop
    finally:
        for number, handler in zip(STOP_SIGNALS, usual, strict=True):
            signal.signal(number, handler)


def finish(shown: dict[str, int], counts: Counts, json: bool) -> NoReturn:
    if counts.stopped:
        tell("stopped before the end; what is counted is stored, and running again does the rest")
    if json:
        print_json([shown])
    else:
        print(", ".join(f"{number} {name}" for name, number in shown.items()))
    raise typer.Exit(1 if counts.failed or counts.stopped else 0)


class RejectLog:
    """Reports each reject, and appends the item to a file if one is named."""

    def __init__(self, path: Path | None, sources: Sequence[str]) -> None:
        self.count = 0
        if path and any(
            source != "-" and path.resolve().is_relative_to(os.path.realpath(source)) for source in sources
        ):
            raise UsageError(f"--rejects {path} would be read as a source; name a file outside the sources")
        self._file = RejectFile(path) if path else None

    def __call__(self, reject: Reject) -> None:
        self.count += 1
        log.error("%s", reject)
        if self._file:
            self._file.save(reject)
