"""Who may use the embedded database's file, across threads and processes.

LadybugDB lets a reader open a file beside a writer, but a checkpoint then moves pages under it. So readers share a
lock that the one writer takes for a checkpoint alone. The system drops the locks of a process that dies.
"""

import errno
import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

from tkg.errors import BusyError

_PAUSE = 0.01


class Locks:
    def __init__(self, database: Path) -> None:
        self._database = database

    def writer(self, wait: float) -> AbstractContextManager[None]:
        """Keep other writers out."""
        return self._hold("write", fcntl.LOCK_EX, wait, "another process is writing to it")

    def reader(self, wait: float) -> AbstractContextManager[object]:
        """Keep the file as it is."""
        return self._in_turn(fcntl.LOCK_SH, wait, "another process is writing to it")

    def exclusive(self, wait: float) -> AbstractContextManager[object]:
        """Keep readers out. Only the writer may ask."""
        return self._in_turn(fcntl.LOCK_EX, wait, "a long query is reading it")

    def replaying(self, wait: float) -> AbstractContextManager[None]:
        """Keep the log from growing while the engine reads it: half a record would crash the engine."""
        return self._hold("log", fcntl.LOCK_SH, wait, "another process is writing to it")

    def appending(self, wait: float) -> AbstractContextManager[None]:
        return self._hold("log", fcntl.LOCK_EX, wait, "other processes keep opening it")

    def files(self) -> list[Path]:
        return [self._file(name) for name in ("write", "turn", "read", "log")]

    def _file(self, name: str) -> Path:
        return Path(f"{self._database}.{name}.lock")

    def _in_turn(self, mode: int, wait: float, cause: str) -> ExitStack:
        # A waiting writer holds the turn, which stops new readers: a busy server cannot starve it.
        held = ExitStack()
        with self._hold("turn", mode, wait, cause):
            held.enter_context(self._hold("read", mode, wait, cause))
        return held

    @contextmanager
    def _hold(self, name: str, mode: int, wait: float, cause: str) -> Iterator[None]:
        try:
            handle = os.open(self._file(name), os.O_RDONLY | os.O_CREAT, 0o666)
        except OSError as error:
            if mode == fcntl.LOCK_EX or error.errno not in (errno.EROFS, errno.EACCES):
                raise
            # A copy in a folder that cannot be written has no lock files, and no writer to fear.
            handle = os.open(self._database.parent, os.O_RDONLY)
        try:
            deadline = time.monotonic() + wait
            while not _try_lock(handle, mode):
                if time.monotonic() >= deadline:
                    raise BusyError(f"the database {self._database} is locked: {cause}; try again later")
                time.sleep(_PAUSE)
            yield
        finally:
            # A child forked meanwhile shares the handle, so closing it would not be enough.
            fcntl.flock(handle, fcntl.LOCK_UN)
            os.close(handle)


def _try_lock(handle: int, mode: int) -> bool:
    try:
        fcntl.flock(handle, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
