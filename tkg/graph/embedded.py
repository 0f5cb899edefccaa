"""The embedded database: one LadybugDB file, opened for writing only while a transaction lasts."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import ladybug

from tkg.errors import BusyError, DatabaseError, QueryError
from tkg.graph.database import Database, Row, T, Transaction
from tkg.graph.embedded_transaction import EmbeddedTransaction, MustLogError, schema_statements
from tkg.graph.locks import Locks
from tkg.graph.schema import FORMAT, GRAPH
from tkg.graph.statements import require_parameters, require_read_only
from tkg.graph.values import plain

_MAGIC = b"LBUG"
_BUFFER_POOL = 4 << 30
"""A ceiling: only the pages that are used take memory, and a writer gives them back after each transaction."""
_LARGEST_FILE = 1 << 40
"""The engine reserves this much address space for each open file."""
_BYTES_FOR_A_BATCH = 200_000_000
"""A commit writes much of the file anew, so past this size batches grow with it, and the cost a document does not."""
_LARGEST_SCALE = 3.0


class _Snapshot:
    """The file as a commit left it, opened read-only. It closes when the last reader lets go of it."""

    def __init__(self, path: Path, stamp: object) -> None:
        self.engine = _open(path, read_only=True)
        self.stamp = stamp
        # A connection keeps the plans of the queries that it has run.
        self.idle: list[ladybug.Connection] = []


class Embedded(Database):
    batch_pairs = 120_000

    def __init__(self, path: str, wait: float) -> None:
        super().__init__(path, wait)
        self._path = Path(path).expanduser().resolve()
        self._log = Path(f"{self._path}.wal")
        self._locks = Locks(self._path)
        # Commits and queries end by themselves, so even a caller in a hurry to write sits them out.
        self._patience = max(wait, 60.0)
        self._snapshot: _Snapshot | None = None
        self._opening = threading.Lock()

    def batch_scale(self) -> float:
        with self._translate_errors("write to"):
            size = self._path.stat().st_size if self._exists() else 0
        return min(max(size / _BYTES_FOR_A_BATCH, 1.0), _LARGEST_SCALE)

    @contextmanager
    def reading(self, *, snapshot: bool = False) -> Iterator[Transaction]:
        with self._translate_errors("read"), ExitStack() as held:
            snapshot = self._locked_snapshot(held)
            with self._opening:
                connection = snapshot.idle.pop() if snapshot.idle else ladybug.Connection(snapshot.engine)
            yield EmbeddedTransaction(connection)
            snapshot.idle.append(connection)

    def write(self, work: Callable[[Transaction], T], wait: float | None = None) -> T:
        with self._translate_errors("write to"), self._locks.writer(self.wait if wait is None else wait):
            self._recover(checkpoint=True)
            try:
                return self._transact(self._path, work, logged=False)
            except MustLogError:
                return self._transact(self._path, work, logged=True)

    def cypher(self, query: str, parameters: Mapping[str, Any] | None = None) -> list[dict[str, Any]]:
        require_read_only(query, embedded=True)
        require_parameters(query, parameters or {})
        with self.reading() as tx:
            try:
                columns, rows = tx.execute(query, parameters or {})
            except (RuntimeError, ValueError, TypeError) as error:
                if "Cannot execute write operations" in str(error):
                    raise QueryError("queries are read-only, and this one would write") from error
                raise QueryError(str(error)) from error
        return [{column: _plain(value) for column, value in zip(columns, row, strict=True)} for row in rows]

    def close(self) -> None:
        self._snapshot = None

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
        def build(tx: Transaction) -> None:
            for statement in schema_statements():
                tx.execute(statement, {})
            tx.add(GRAPH, [("graph", FORMAT, zone)])

        with self._translate_errors("create"):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._locks.writer(self.wait):
                if self._exists():
                    return
                # Built aside and renamed, so that a crash cannot leave half a schema.
                draft = Path(f"{self._path}.new")
                for leftover in (draft, *_recovery_files(draft), *_recovery_files(self._path)):
                    leftover.unlink(missing_ok=True)
                self._transact(draft, build, logged=True)
                draft.replace(self._path)

    def _exists(self) -> bool:
        return self._path.exists() and self._path.stat().st_size > 0

    def _transact(self, path: Path, work: Callable[[Transaction], T], *, logged: bool) -> T:
        with ExitStack() as held, _writable(path) as connection:
            connection.execute("BEGIN TRANSACTION")
            result = work(EmbeddedTransaction(connection, logged=logged))
            held.enter_context(self._locks.exclusive(self._patience))
            self._snapshot = None
            connection.execute("COMMIT")
            connection.execute("CHECKPOINT")
            _keep_merged_space(connection)
            return result

    def _recover(self, *, checkpoint: bool) -> None:
        """Finish or undo what a writer that failed left behind. The caller holds the writer's lock.

        A reader does without the checkpoint, so that it can still read when the disk is full.
        """
        if not self._exists():
            raise DatabaseError(f"the database {self.name} has been removed")
        if any(file.exists() for file in _recovery_files(self._path)):
            with self._locks.exclusive(self._patience), _writable(self._path) as connection:
                self._snapshot = None
                if checkpoint:
                    connection.execute("CHECKPOINT")

    def _locked_snapshot(self, held: ExitStack) -> _Snapshot:
        held.enter_context(self._locks.reader(self._patience))
        try:
            return self._current_snapshot()
        except RuntimeError as error:
            if "recovery is pending" not in str(error):
                raise
        held.close()
        with self._locks.writer(self._patience):
            self._recover(checkpoint=False)
            held.enter_context(self._locks.reader(self._patience))
            return self._current_snapshot()

    def _current_snapshot(self) -> _Snapshot:
        status = self._path.stat()
        stamp = status.st_ino, status.st_mtime_ns, status.st_size, self._log.exists()
        with self._opening:
            snapshot = self._snapshot
            if snapshot is None or snapshot.stamp != stamp:
                snapshot = self._snapshot = _Snapshot(self._path, stamp)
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
            raise DatabaseError(f"cannot {action} the database {self.name}: {error}") from error


def _open(path: Path, *, read_only: bool) -> ladybug.Database:
    # One thread: tkg's queries are small, and the cores belong to the analysis or to other readers.
    return ladybug.Database(
        path,
        read_only=read_only,
        buffer_pool_size=_BUFFER_POOL,
        max_db_size=_LARGEST_FILE,
        max_num_threads=1,
        auto_checkpoint=False,
    )


@contextmanager
def _writable(path: Path) -> Iterator[ladybug.Connection]:
    with closing(_open(path, read_only=False)) as engine, ladybug.Connection(engine) as connection:
        # A checkpoint needs the readers kept out, so it only happens when asked for.
        connection.execute("CALL force_checkpoint_on_close=false")
        yield connection


def _keep_merged_space(connection: ladybug.Connection) -> None:
    """A checkpoint saves its list of free pages before it joins the neighbouring ones, and only if data has changed.

    Each batch writes the growing text columns anew, each in one piece. Unless the joined list is saved too, no free
    piece is ever large enough for them, and the file grows by their whole size with every batch.
    """
    connection.execute(f"MATCH (g:{GRAPH.name}) SET g.format = g.format")
    connection.execute("CHECKPOINT")


def _recovery_files(path: Path) -> list[Path]:
    return [Path(f"{path}.{suffix}") for suffix in ("wal", "wal.checkpoint", "shadow")]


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
