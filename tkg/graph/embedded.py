"""The embedded database: one LadybugDB file and its log, opened for writing only while a write lasts.

A commit is appended to the log, beside any number of readers. A checkpoint rewrites pages that readers use, so it
happens only when the log is long or rows were copied, and only if the readers make way at once.
"""

import logging
import os
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import ladybug

from tkg.errors import BusyError, DatabaseError, QueryError
from tkg.garbage_collection import return_free_memory
from tkg.graph import embedded_engine as engine
from tkg.graph.database import QUERY_SECONDS, Database, Row, T, Transaction
from tkg.graph.embedded_transaction import EmbeddedTransaction, schema_statements
from tkg.graph.locks import Locks
from tkg.graph.schema import FORMAT, GRAPH
from tkg.graph.statements import require_parameters, require_read_only, too_slow
from tkg.graph.values import plain

LONGEST_LOG = 8 << 20
"""In bytes. Every process that opens the file replays the log, so a longer one is checkpointed."""
READERS_SECONDS = 1.0
"""How long a checkpoint waits for running queries. After that the write stays in the log, and no query holds it up."""

_MAGIC = b"LBUG"

log = logging.getLogger(__name__)


class _Snapshot:
    """The graph as a commit left it, opened read-only. It closes when the last reader lets go of it."""

    def __init__(self, path: Path, stamp: object) -> None:
        self.engine = engine.open_engine(path, read_only=True)
        self.stamp = stamp
        # A connection keeps the plans of the queries that it has run.
        self.idle: list[ladybug.Connection] = []


class Embedded(Database):
    batch_pairs = 800_000

    def __init__(self, path: str, wait: float) -> None:
        super().__init__(path, wait)
        self._path = Path(path).expanduser().resolve()
        self._log = engine.log_of(self._path)
        self._locks = Locks(self._path)
        # Checkpoints end by themselves, so even a caller in a hurry to write sits them out.
        self._patience = max(wait, 60.0)
        self._snapshot: _Snapshot | None = None
        self._opening = threading.Lock()

    @contextmanager
    def reading(self, *, snapshot: bool = False) -> Iterator[Transaction]:
        with self._reading() as connection:
            yield EmbeddedTransaction(connection)

    def write(self, work: Callable[[Transaction], T], wait: float | None = None) -> T:
        with self._writer(wait), ExitStack() as opened:
            connection = opened.enter_context(engine.writable(self._path))
            result = self._commit(connection, work)
            if engine.size_of(self._log) > LONGEST_LOG:
                self._shorten_log(connection, opened)
            return result

    def write_in_bulk(
        self,
        add: Callable[[Transaction], None],
        finish: Callable[[Transaction], T],
        wait_for_turn: Callable[[], object] = lambda: None,
    ) -> T:
        wait_for_turn()
        with self._writer(None), ExitStack() as opened:
            # The engine holds on to the memory of a copy until it is closed.
            with engine.writable(self._path) as connection:
                copied = self._copy(connection, add)
            return_free_memory()
            connection = opened.enter_context(engine.writable(self._path))
            if not copied:
                self._commit(connection, add)
            result = self._commit(connection, finish)
            return_free_memory()
            self._shorten_log(connection, opened)
        return_free_memory()
        return result

    def cypher(
        self, query: str, parameters: Mapping[str, Any] | None = None, timeout: float = QUERY_SECONDS
    ) -> list[dict[str, Any]]:
        require_read_only(query, embedded=True)
        require_parameters(query, parameters or {})
        with self._reading() as connection:
            connection.set_query_timeout(max(round(timeout * 1000), 1))
            try:
                columns, rows = EmbeddedTransaction(connection).execute(query, parameters or {})
            except (RuntimeError, ValueError, TypeError) as error:
                if "Cannot execute write operations" in str(error):
                    raise QueryError("queries are read-only, and this one would write") from error
                raise too_slow(timeout) if str(error).startswith("Interrupted") else QueryError(str(error)) from error
            connection.set_query_timeout(0)
        return [{column: _plain(value) for column, value in zip(columns, row, strict=True)} for row in rows]

    def close(self) -> None:
        self._snapshot = None

    def rebuild(self, fill: Callable[[Database], None]) -> None:
        """Replace a graph of an older format by the one that `fill` writes, unless another process does so first.

        The new graph is built beside the old one and renamed over it, so a crash leaves the old one as it was.
        """
        with self._writer(threading.TIMEOUT_MAX):
            if (record := self._format_record()) and record[0] < FORMAT:
                with self._draft(self.zone) as draft:
                    with Embedded(str(draft), self.wait) as new:
                        new.open(create=False, zone=None)
                        fill(new)
                    with engine.writable(draft) as connection:
                        engine.checkpoint(connection)
                    with self._locks.exclusive(self._patience):
                        # The old graph's log must not outlive it.
                        if self._log.exists():
                            with engine.writable(self._path) as connection:
                                engine.checkpoint(connection)
                            self._log.unlink(missing_ok=True)
                        draft.chmod(self._path.stat().st_mode)
                        _move_durably(draft, self._path)
        self.close()
        self.format = FORMAT

    def _format_record(self) -> Row | None:
        with self._translate_errors("open"):
            if not self._exists():
                return None
            with self._path.open("rb") as file:
                if file.read(len(_MAGIC)) != _MAGIC:
                    raise DatabaseError(f"{self.name} is not a tkg database")
        with self.reading() as tx:
            known = (GRAPH.name,) in map(tuple, tx.execute("CALL show_tables() RETURN name", {})[1])
            if not known or not (records := tx.rows("graph/format")):
                raise DatabaseError(f"{self.name} is a LadybugDB database without tkg's format record")
            return records[0]

    def _create(self, zone: str) -> None:
        with self._translate_errors("create"):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._locks.writer(self.wait):
                if not self._exists():
                    for leftover in (self._log, *engine.checkpoint_files(self._path)):
                        leftover.unlink(missing_ok=True)
                    with self._draft(zone) as draft:
                        _move_durably(draft, self._path)

    @contextmanager
    def _draft(self, zone: str) -> Iterator[Path]:
        """An empty graph beside this one, removed at the end. Renaming a whole draft cannot leave half a graph."""

        def build(tx: Transaction) -> None:
            for statement in schema_statements():
                tx.execute(statement, {})
            tx.add(GRAPH, [("graph", FORMAT, zone, None, None)])

        def remove() -> None:
            for file in (draft, engine.log_of(draft), *engine.checkpoint_files(draft), *Locks(draft).files()):
                file.unlink(missing_ok=True)

        draft = Path(f"{self._path}.new")
        remove()
        try:
            with engine.writable(draft) as connection:
                self._commit(connection, build)
                engine.checkpoint(connection)
            yield draft
        finally:
            remove()

    def _exists(self) -> bool:
        return self._path.exists() and self._path.stat().st_size > 0

    @contextmanager
    def _writer(self, wait: float | None) -> Iterator[None]:
        with self._translate_errors("write to"), self._locks.writer(self.wait if wait is None else wait):
            self._recover()
            # This process would have to read the file anew in any case, and this frees the pages that it has cached.
            self._snapshot = None
            yield

    def _commit(self, connection: ladybug.Connection, work: Callable[[Transaction], T]) -> T:
        connection.execute("BEGIN TRANSACTION")
        result = work(EmbeddedTransaction(connection))
        with self._locks.appending(self._patience):
            connection.execute("COMMIT")
        return result

    def _copy(self, connection: ladybug.Connection, add: Callable[[Transaction], None]) -> bool:
        """Whether the rows were copied and checkpointed. If not, the transaction is still open, and must be dropped."""
        connection.execute("BEGIN TRANSACTION")
        add(EmbeddedTransaction(connection, copying=True))
        with ExitStack() as held:
            if not self._keep_readers_out(held):
                return False
            connection.execute("COMMIT")
            engine.checkpoint(connection)
            return True

    def _shorten_log(self, connection: ladybug.Connection, opened: ExitStack) -> None:
        """Checkpoint, and close the connection. The commits are safe in the log, so a failure is only a warning."""
        try:
            with ExitStack() as held, opened.pop_all():
                if self._keep_readers_out(held):
                    engine.checkpoint(connection)
                    engine.save_free_space(connection)
        except RuntimeError as error:
            log.warning(
                "what was written stays in %s, which could not be moved into the database: %s", self._log, error
            )

    def _keep_readers_out(self, held: ExitStack) -> bool:
        try:
            held.enter_context(self._locks.exclusive(READERS_SECONDS))
        except BusyError:
            return False
        self._snapshot = None
        return True

    def _recover(self) -> None:
        """Finish or undo a checkpoint that was cut short. The caller holds the writer's lock."""
        if not self._exists():
            raise DatabaseError(f"the database {self.name} has been removed")
        if any(file.exists() for file in engine.checkpoint_files(self._path)):
            with self._locks.exclusive(self._patience), engine.writable(self._path):
                self._snapshot = None

    @contextmanager
    def _reading(self) -> Iterator[ladybug.Connection]:
        with self._translate_errors("read"), ExitStack() as held:
            snapshot = self._locked_snapshot(held)
            with self._opening:
                connection = snapshot.idle.pop() if snapshot.idle else ladybug.Connection(snapshot.engine)
            yield connection
            snapshot.idle.append(connection)

    def _locked_snapshot(self, held: ExitStack) -> _Snapshot:
        held.enter_context(self._locks.reader(self._patience))
        try:
            return self._current_snapshot()
        except RuntimeError as error:
            if "recovery is pending" not in str(error):
                raise
        held.close()
        with self._locks.writer(self._patience):
            self._recover()
            held.enter_context(self._locks.reader(self._patience))
            return self._current_snapshot()

    def _current_snapshot(self) -> _Snapshot:
        def stamp() -> object:
            return _stamp(self._path), _stamp(self._log)

        with self._opening:
            snapshot = self._snapshot
            if snapshot is None or snapshot.stamp != stamp():
                with self._locks.replaying(self._patience):
                    snapshot = self._snapshot = _Snapshot(self._path, stamp())
            return snapshot

    @contextmanager
    def _translate_errors(self, action: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise DatabaseError(f"cannot {action} the database {self.name}: {error.strerror or error}") from error
        except RuntimeError as error:
            if "Could not set lock" in str(error):
                raise BusyError(f"the database {self.name} is locked: another program has it open") from error
            cause = "the disk is full, or the file may not grow" if "Cannot write to file" in str(error) else error
            raise DatabaseError(f"cannot {action} the database {self.name}: {cause}") from error


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def _move_durably(source: Path, target: Path) -> None:
    source.replace(target)
    folder = os.open(target.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def _plain(value: Any) -> Any:
    """Nodes, edges and paths in the shape that they have from Neo4j."""
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if not isinstance(value, dict):
        return plain(value)
    if "_NODES" in value:
        return {"nodes": _plain(value["_NODES"]), "relationships": _plain(value["_RELS"])}
    if "_LABEL" in value:
        properties = {name: item for name, item in value.items() if item is not None and not name.startswith("_")}
        return {"_label": value["_LABEL"], **_plain(properties)}
    return {str(name): _plain(item) for name, item in value.items()}
