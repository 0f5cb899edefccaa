"""What the rest of tkg sees of a database."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import Any, Self, TypeVar

from tkg.errors import DatabaseError, UsageError
from tkg.graph.schema import DEFAULT_ZONE, FORMAT, Nodes, Table

Row = Sequence[Any]
T = TypeVar("T")


@cache
def named_query(name: str) -> str:
    """The text of `cypher/NAME.cypher`, which lies inside the package when installed and beside it in a checkout."""
    package = Path(__file__).parent.parent
    folder = package / "cypher" if (package / "cypher").is_dir() else package.parent / "cypher"
    return (folder / f"{name}.cypher").read_text(encoding="utf-8")


class Transaction(ABC):
    """Named queries and bulk writes, for one thread."""

    def run(self, name: str, /, **parameters: Any) -> list[dict[str, Any]]:
        """The result of a named query, by column."""
        columns, rows = self.execute(named_query(name), parameters)
        return [dict(zip(columns, row, strict=True)) for row in rows]

    def rows(self, name: str, /, **parameters: Any) -> Sequence[Row]:
        """The result of a named query, by position."""
        return self.execute(named_query(name), parameters)[1]

    @abstractmethod
    def execute(self, query: str, parameters: Mapping[str, Any]) -> tuple[Sequence[str], Sequence[Row]]:
        """The columns and the rows of one statement."""

    @abstractmethod
    def add(self, table: Table, rows: Sequence[Row]) -> None:
        """Create nodes, or edges between nodes that exist. A shared node that exists is left as it is."""

    @abstractmethod
    def update(self, table: Nodes, properties: Sequence[str], rows: Sequence[Row]) -> None:
        """Set properties of nodes. A row holds a node's key, then the values."""

    @abstractmethod
    def remove(self, table: Table, rows: Sequence[Row]) -> None:
        """Delete nodes with their edges, or edges. A row holds a node's key, or the keys of an edge's two ends.

        What is not there is passed over.
        """


class Database(ABC):
    """An open graph. It may be shared by threads, and holds no lock between calls."""

    zone: str
    """The zone of every instant in the graph."""

    batch_pairs: int
    """How many candidate pairs a write should hold: enough to repay its fixed cost, few enough to fit in memory."""

    def __init__(self, name: str, wait: float) -> None:
        self.name = name
        self.wait = wait

    def batch_scale(self) -> float:
        """How many times the usual size a batch should be, now that a commit's fixed cost may have grown."""
        return 1.0

    def open(self, *, create: bool, zone: str | None) -> None:
        record = self._format_record()
        if record is None and create:
            self._create(zone or DEFAULT_ZONE)
            record = self._format_record()
        if record is None:
            raise DatabaseError(f"there is no tkg database at {self.name}; `tkg ingest` or `tkg import` makes one")
        version, self.zone = record
        if version != FORMAT:
            raise DatabaseError(
                f"the graph at {self.name} has format version {version}; this tkg reads version {FORMAT}, so upgrade it"
            )
        if zone not in (None, self.zone):
            raise UsageError(f"the graph at {self.name} keeps its times in the zone {self.zone}, not {zone}")

    @abstractmethod
    def reading(self, *, snapshot: bool = False) -> AbstractContextManager[Transaction]:
        """Read what has been committed. Writers may have to wait for the block to end, so keep it short.

        On Neo4j a write can land between two queries of the block, unless it is `snapshot`.
        """

    @abstractmethod
    def write(self, work: Callable[[Transaction], T], wait: float | None = None) -> T:
        """Run `work` in one transaction, with no other writer. It may be run again, so it must have no other effect."""

    @abstractmethod
    def cypher(self, query: str, parameters: Mapping[str, Any] | None = None) -> list[dict[str, Any]]:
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
