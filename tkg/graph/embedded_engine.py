"""Opening a LadybugDB file, and what its engine needs in order to fail safely."""

import os
import re
import resource
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import ladybug

from tkg.graph.schema import GRAPH

_BUFFER_POOL = 4 << 30
"""A ceiling: only the pages that are used take memory, and a writer gives them back after each write."""
_ROOM_TO_GROW = 512 << 20
_LOG_HEADER = 25
"""In the pinned version's log, records follow so many bytes. Each has 8 bytes of length, its content and a checksum."""
_COMMIT_RECORD = bytes.fromhex("0900000000000000 020000000000000000 517d1de0b202d058")


def log_of(path: Path) -> Path:
    """The write-ahead log, which holds the commits since the last checkpoint."""
    return Path(f"{path}.wal")


def checkpoint_files(path: Path) -> list[Path]:
    """The files that exist only during a checkpoint, or after one that was cut short."""
    return [Path(f"{path}.{suffix}") for suffix in ("wal.checkpoint", "shadow")]


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def open_engine(path: Path, *, read_only: bool) -> ladybug.Database:
    """No other process may append to the log meanwhile."""
    _cut_torn_record(log_of(path))
    # The engine reserves address space for its pool and for the largest size that the file may reach while it is open.
    address_space = resource.getrlimit(resource.RLIMIT_AS)[0]
    pool = _BUFFER_POOL if address_space == resource.RLIM_INFINITY else min(_BUFFER_POOL, address_space // 8)
    largest = size_of(path) if read_only else 2 * (size_of(path) + size_of(log_of(path))) + _ROOM_TO_GROW
    return ladybug.Database(
        path,
        read_only=read_only,
        buffer_pool_size=pool,
        max_db_size=1 << max(largest.bit_length(), 26),
        # tkg's queries are small, and the cores belong to the analysis or to other readers.
        max_num_threads=1,
        auto_checkpoint=False,
        # A crash or a full disk can leave half a commit at the end of the log, which would keep the file from opening.
        throw_on_wal_replay_failure=False,
    )


@contextmanager
def writable(path: Path) -> Iterator[ladybug.Connection]:
    """A connection whose open transaction, if any, is rolled back at the end."""
    with closing(open_engine(path, read_only=False)) as engine, ladybug.Connection(engine) as connection:
        # A checkpoint needs the readers kept out, so it only happens when asked for.
        connection.execute("CALL force_checkpoint_on_close=false")
        try:
            yield connection
        except RuntimeError as error:
            _abandon_log(error)
            raise


def checkpoint(connection: ladybug.Connection) -> None:
    """Move all that is committed into the file itself, and empty the log."""
    connection.execute("CHECKPOINT")


def save_free_space(connection: ladybug.Connection) -> None:
    """A checkpoint saves its list of free pages before it joins the neighbouring ones, and only if data has changed.

    Unless the joined list is saved too, no free piece is ever large enough for a column that is written anew.
    """
    connection.execute(f"MATCH (g:{GRAPH.name}) SET g.format = g.format")
    checkpoint(connection)


def _cut_torn_record(log: Path) -> None:
    """A kill or a full disk can end the log within a record, and the engine may crash the process on reading that."""
    if (size := size_of(log)) <= _LOG_HEADER:
        return
    with log.open("rb") as file:
        file.seek(-len(_COMMIT_RECORD), os.SEEK_END)
        if file.read() == _COMMIT_RECORD:
            return
        whole = following = _LOG_HEADER
        while following <= size:
            whole = file.seek(following)
            following += 8 + int.from_bytes(file.read(8), "little") + 8
    if whole < size:
        os.truncate(log, whole)


def _abandon_log(error: RuntimeError) -> None:
    """After a failed write to its log, the engine tries the write again on closing, and aborts the process if it fails.

    Pointing the log's descriptor at /dev/null lets it close, and keeps the failed commit from being completed.
    """
    failed = re.search(r"path: (.*\.wal(?:\.checkpoint)?) fileDescriptor: (\d+)", str(error))
    with suppress(OSError):
        if failed and os.path.samestat(Path(failed[1]).stat(), os.fstat(int(failed[2]))):
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), int(failed[2]), inheritable=False)
