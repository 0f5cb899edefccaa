"""What the rest of tkg sees of a database."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from tkg.errors import DatabaseError, UsageError
from tkg.graph.schema import DEFAULT_ZONE, FORMAT, Edges, Nodes, Table

if TYPE_CHECKING:
    from tkg.graph.pair_rows import PairRows

Row = Sequence[Any]
T = TypeVar("T")

QUERY_SECONDS = 60.0
"""How long a user's query may run, unless the caller says otherwise."""


@cache
def named_query(name: str) -> str:
    """The text of `cypher/NAME.cypher`, which lies inside the package when installed and beside it in a checkout."""
    package = Path(__file__).parent.parent
    folder = package / "cypher" if (package / "cypher").is_dir() else package.parent / "cypher"
    return (folder / f"{name}.cypher").read_text(encoding="utf-8")


class Transaction(ABC):
    """Named queries and bulk writes, for one thread."""

    isolated = True
    """Whether all its queries see the same commits."""

    def run(self, name: str, /, **parameters: Any) -> list[dict[str, Any]]:
        """The result of a named query, by column."""
        columns, rows = self.execute(self._named(name), parameters)
        return [dict(zip(columns, row, strict=True)) for row in rows]

    def rows(self, name: str, /, **parameters: Any) -> Sequence[Row]:
        """The result of a named query, by position."""
        return self.execute(self._named(name), parameters)[1]

    def _named(self, name: str) -> str:
        return named_query(name)

    @abstractmethod
    def each(self, name: str, keys: Iterable[str], /, **parameters: Any) -> Sequence[Row]:
        """The rows of a named query for each of `keys` as its `$key`. It must not sort, limit or aggregate across keys.

        This is how to follow edges from many nodes: given a list of keys, the embedded database scans the whole table.
        """

    def existing(self, table: Nodes, keys: Iterable[str]) -> list[str]:
        """Those of the keys that a node has, in their order."""
        wanted = list(dict.fromkeys(keys))
        query = f"UNWIND $keys AS wanted MATCH (n:{table.name} {{{table.key}: wanted}}) RETURN collect(wanted)"
        found = set(self.execute(query, {"keys": wanted})[1][0][0] or ()) if wanted else set()
        return [key for key in wanted if key in found]

    @abstractmethod
    def execute(self, query: str, parameters: Mapping[str, Any]) -> tuple[Sequence[str], Sequence[Row]]:
        """The columns and the rows of one statement."""

    @abstractmethod
    def add(self, table: Table, rows: Sequence[Row]) -> None:
        """Create nodes, or edges between nodes that exist. A shared node that exists is left as it is."""

    @abstractmethod
    def add_pairs(self, table: Edges, parts: Sequence["PairRows"]) -> None:
        """`add` for rows that are held in arrays."""

    @abstractmethod
    def update(self, table: Nodes, properties: Sequence[str], rows: Sequence[Row]) -> None:
        """Set properties of nodes. A row holds a node's key, then the values."""

    @abstractmethod
    def remove(self, table: Table, rows: Sequence[Row]) -> None:
        """Delete nodes with their edges, or edges. A row holds a node's key, or the keys of an edge's two ends.

        What is not there is passed over.
        """

    @abstractmethod
    def clear(self, *tables: Table) -> bool:
        """Delete all rows of the tables, or as many as one transaction should hold. Returns whether none is left."""


class Database(ABC):
    """An open graph. It may be shared by threads, and holds no lock between calls."""

    zone: str
    """The zone of every instant in the graph."""

    format: int
    """The version of the stored format. It is below `FORMAT` only until the graph is upgraded."""

    batch_pairs: int
    """How many edges between events a write should hold: enough to repay its fixed cost, few enough for memory."""

    connections = 1
    """How many calls of `write_in_bulk` can do useful work at once."""

    def __init__(self, name: str, wait: float) -> None:
        self.name = name
        self.wait = wait

    def open(self, *, create: bool, zone: str | None) -> None:
        record = self._format_record()
        if record is None and create:
            self._create(zone or DEFAULT_ZONE)
            record = self._format_record()
        if record is None:
            raise DatabaseError(f"there is no tkg database at {self.name}; `tkg ingest` or `tkg import` makes one")
        self.format, self.zone = record
        if self.format not in range(1, FORMAT + 1):
            raise DatabaseError(
                f"the graph at {self.name} has format version {self.format}; "
                f"this tkg reads up to version {FORMAT}, so upgrade it"
            )
        if zone not in (None, self.zone):
            raise UsageError(f"the graph at {self.name} keeps its times in the zone {self.zone}, not {zone}")

    @abstractmethod
    def reading(self, *, snapshot: bool = False) -> AbstractContextManager[Transaction]:
        """Read what has been committed.

        On Neo4j a write can land between two queries of the block. `snapshot` prevents that by keeping all writers
        waiting, so no question uses it.
        """

    @abstractmethod
    def write(self, work: Callable[[Transaction], T], wait: float | None = None) -> T:
        """Run `work` in one transaction, with no other writer. It may be run again, so it must have no other effect."""

    @abstractmethod
    def write_in_bulk(
        self,
        add: Callable[[Transaction], None],
        finish: Callable[[Transaction], T],
        wait_for_turn: Callable[[], object] = lambda: None,
    ) -> T:
        """Store new documents the fastest way. `add` only reads and adds; `finish` follows it, as `write` runs it.

        A crash may keep all of `add` and none of `finish`. On Neo4j, `add` runs beside other writers, and `finish`
        begins once `wait_for_turn` has returned.
        """

    @abstractmethod
    def cypher(
        self, query: str, parameters: Mapping[str, Any] | None = None, timeout: float = QUERY_SECONDS
    ) -> list[dict[str, Any]]:
        """The result of a user's read-only query, as values that JSON can hold."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _format_record(self) -> Row | None:
        """The graph's format version and zone, or None where there is no graph."""

    @abstractmethod
    def _create(self, zone: str) -> None:
        """Make the schema and the format record, unless another process just has."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
