"""Neo4j, through the official driver."""

import logging
import os
import secrets
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

import neo4j
from neo4j import exceptions
from neo4j.graph import Node, Path, Relationship

from tkg.errors import BusyError, DatabaseError, LimitError, QueryError, UsageError
from tkg.graph.bolt_transaction import Neo4jTransaction
from tkg.graph.catalog import NODES
from tkg.graph.database import QUERY_SECONDS, Database, Row, T, Transaction
from tkg.graph.schema import FORMAT, GRAPH, RANGE_INDEXES
from tkg.graph.statements import require_read_only, too_slow
from tkg.graph.values import plain

_FAILURES = (exceptions.Neo4jError, exceptions.DriverError)
_OUT_OF_REACH = (exceptions.ServiceUnavailable, exceptions.SessionExpired)
_PASSING = (
    "Terminated",  # the server is shutting down
    "LockClientStopped",
    "AlreadyExists",  # two first uses race to make the same schema
    "EntityNotFound",  # a query met a node just as a writer deleted it
)
_WATCH_SECONDS = 0.2

# The driver logs each lost connection, and the error that it raises says the same.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Neo4j(Database):
    batch_pairs = 40_000
    connections = 4

    def __init__(self, address: str, wait: float) -> None:
        if "@" in address:
            raise UsageError("give Neo4j's user and password in NEO4J_USERNAME and NEO4J_PASSWORD, not in its address")
        super().__init__(address, wait)
        self._user = os.environ.get("NEO4J_USERNAME") or "neo4j"
        self._database = os.environ.get("NEO4J_DATABASE") or None
        password = os.environ.get("NEO4J_PASSWORD")
        # Shared by all sessions, so that on a cluster a read sees this process's earlier writes.
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()
        try:
            if urlsplit(address).port == 0:
                raise ValueError("there is no port 0")
            self._driver = neo4j.GraphDatabase.driver(
                address,
                auth=(self._user, password) if password else None,
                connection_timeout=10,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (exceptions.ConfigurationError, ValueError) as error:
            raise UsageError(f"{address} is not a Neo4j address: {error}") from error

    @contextmanager
    def reading(self, *, snapshot: bool = False) -> Iterator[Transaction]:
        with self._translate_errors():
            if snapshot:
                with self._transaction() as (_, tx, lock):
                    lock(self.wait)
                    yield tx
            else:
                with self._session(neo4j.READ_ACCESS) as session:
                    yield Neo4jTransaction(session, lambda run: _retry(run, self.wait))

    def write(self, work: Callable[[Transaction], T], wait: float | None = None) -> T:
        seconds = self.wait if wait is None else wait

        def attempt() -> T:
            with self._transaction() as (native, tx, lock):
                lock(seconds)
                result = work(tx)
                native.commit()
                return result

        with self._translate_errors():
            return _retry(attempt, seconds)

    def write_in_bulk(
        self,
        add: Callable[[Transaction], None],
        finish: Callable[[Transaction], T],
        wait_for_turn: Callable[[], object] = lambda: None,
    ) -> T:
        def attempt() -> T:
            with self._transaction() as (native, tx, lock):
                with tx.postponing_shared_rows():
                    add(tx)
                    wait_for_turn()
                    lock(self.wait)
                result = finish(tx)
                native.commit()
                return result

        with self._translate_errors():
            # Another writer may have stored one of the documents first. `add` sees that when it is run again.
            with suppress(exceptions.ConstraintError):
                return _retry(attempt, self.wait)
            return _retry(attempt, self.wait)

    def cypher(
        self, query: str, parameters: Mapping[str, Any] | None = None, timeout: float = QUERY_SECONDS
    ) -> list[dict[str, Any]]:
        require_read_only(query, embedded=False)
        with self._translate_errors(), self._session(neo4j.READ_ACCESS) as session:
            native = session.begin_transaction(timeout=timeout)
            try:
                columns, rows = Neo4jTransaction(native).execute(query, parameters or {})
            except exceptions.ClientError as error:
                if error.code == "Neo.ClientError.Statement.AccessMode":
                    raise QueryError("queries are read-only, and this one would write") from error
                raise too_slow(timeout) if "TimedOut" in (error.code or "") else QueryError(error.message) from error
            except (OverflowError, TypeError) as error:
                raise QueryError(f"a parameter cannot be sent: {error}") from error
            finally:
                native.close()
        return [{column: _plain(value) for column, value in zip(columns, row, strict=True)} for row in rows]

    def close(self) -> None:
        self._driver.close()

    def _format_record(self) -> Row | None:
        with self._translate_errors(), self._session(neo4j.READ_ACCESS) as session:
            tx = Neo4jTransaction(session)
            try:
                records = tx.rows("graph/format")
            except ValueError as error:  # how the driver reports a host name that does not resolve
                raise DatabaseError(f"cannot reach Neo4j at {self.name}: {error}") from error
            if not records:
                used = [t.name for t in NODES if tx.execute(f"MATCH (n:{t.name}) RETURN 1 LIMIT 1", {})[1]]
                # Asked again, since the nodes may be those of an ingest that has just begun.
                records = tx.rows("graph/format")
                if used and not records:
                    raise DatabaseError(
                        f"the database at {self.name} uses tkg's labels ({', '.join(used)}) but has no tkg format "
                        "record; give tkg another database"
                    )
            return records[0] if records else None

    def create_schema(self) -> None:
        """Make those of the constraints and indexes that are missing."""
        statements = [
            f"CREATE CONSTRAINT tkg_{t.name} IF NOT EXISTS FOR (n:{t.name}) REQUIRE n.{t.key} IS UNIQUE" for t in NODES
        ] + [f"CREATE INDEX tkg_{t.name}_{p} IF NOT EXISTS FOR (n:{t.name}) ON (n.{p})" for t, p in RANGE_INDEXES]
        for statement in (*statements, "CALL db.awaitIndexes()"):
            self.run_alone(statement)

    def run_alone(self, statement: str, **parameters: Any) -> None:
        """Run a statement that cannot share a transaction, such as one that changes the schema."""
        with self._translate_errors(), self._session(neo4j.WRITE_ACCESS) as session:
            Neo4jTransaction(session, lambda run: _retry(run, self.wait)).execute(statement, parameters)

    def _create(self, zone: str) -> None:
        self.create_schema()
        record = f"MERGE (g:{GRAPH.name} {{id: 'graph'}}) ON CREATE SET g.format = $format, g.zone = $zone"
        self.run_alone(record, format=FORMAT, zone=zone)

    def _session(self, access: str) -> neo4j.Session:
        return self._driver.session(
            database=self._database, default_access_mode=access, bookmark_manager=self._bookmarks, fetch_size=-1
        )

    @contextmanager
    def _transaction(self) -> Iterator[tuple[neo4j.Transaction, Neo4jTransaction, Callable[[float], None]]]:
        """A transaction that is rolled back unless the caller commits it, and a function that locks out writers."""
        token = secrets.token_hex(8)
        with self._session(neo4j.WRITE_ACCESS) as session:
            native = session.begin_transaction(metadata={"tkg": token})
            tx = Neo4jTransaction(native, isolated=True)
            yield native, tx, lambda wait: self._lock(tx, token, wait)

    def _lock(self, tx: Transaction, token: str, wait: float) -> None:
        """Lock the format record. Neo4j has no time limit for one lock, so a second connection ends too long a wait."""
        over, stopped = threading.Event(), threading.Event()

        def watch() -> None:
            pause = max(wait, _WATCH_SECONDS)
            while not over.wait(pause):
                stopped.set()
                with suppress(*_FAILURES), self._session(neo4j.WRITE_ACCESS) as session:
                    Neo4jTransaction(session).rows("graph/stop_waiting", token=token)
                pause = _WATCH_SECONDS

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            if not tx.rows("graph/lock"):
                raise DatabaseError(f"the graph at {self.name} has been removed")
        except exceptions.Neo4jError as error:
            if stopped.is_set():
                raise BusyError(
                    f"the database {self.name} is locked: another process is writing to it; try again later"
                ) from error
            raise
        finally:
            over.set()
            watcher.join()

    @contextmanager
    def _translate_errors(self) -> Iterator[None]:
        try:
            yield
        except exceptions.AuthError as error:
            raise DatabaseError(
                f"Neo4j at {self.name} refused the user {self._user} or the password; "
                "set NEO4J_USERNAME and NEO4J_PASSWORD"
            ) from error
        except _OUT_OF_REACH as error:
            raise DatabaseError(f"cannot reach Neo4j at {self.name}; is the server running?") from error
        except _FAILURES as error:
            message = getattr(error, "message", None) or str(error)
            # These are the fault of what was written, so the writer looks for the document and keeps the others.
            too_large = "Memory" in (getattr(error, "code", None) or "") or "too large to index" in message
            raise (LimitError if too_large else DatabaseError)(f"Neo4j at {self.name}: {message:.300}") from error


def _retry(attempt: Callable[[], T], wait: float) -> T:
    """Try again while the server restarts. The driver's own retries stop at a commit whose answer was lost."""
    deadline = None
    pause = 0.05
    while True:
        try:
            return attempt()
        except _FAILURES as error:
            if not _is_transient(error) or (deadline is not None and time.monotonic() > deadline):
                raise
        deadline = deadline or time.monotonic() + wait
        time.sleep(pause)
        pause = min(pause * 2, 2.0)


def _is_transient(error: exceptions.Neo4jError | exceptions.DriverError) -> bool:
    code = getattr(error, "code", None) or ""
    expected = code.endswith(_PASSING)
    return "Memory" not in code and (expected or error.is_retryable() or isinstance(error, _OUT_OF_REACH))


def _plain(value: Any) -> Any:
    match value:
        case Node():
            return {"_label": ":".join(sorted(value.labels)), **_plain(dict(value))}
        case Relationship():
            return {"_label": value.type, **_plain(dict(value))}
        case Path():
            return {"nodes": _plain(list(value.nodes)), "relationships": _plain(list(value.relationships))}
        case list():
            return [_plain(item) for item in value]
        case dict():
            return {name: _plain(item) for name, item in value.items()}
    return plain(value)
