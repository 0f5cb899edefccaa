"""Schema, statements and bulk loading on LadybugDB."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import TYPE_CHECKING, Any, cast

import ladybug

from tkg.graph.catalog import EDGES, NODES
from tkg.graph.database import Row, Transaction, named_query
from tkg.graph.schema import STRING, Edges, Nodes, Table
from tkg.graph.statements import writes

if TYPE_CHECKING:
    from tkg.graph.pair_rows import PairRows

# Text is always quoted and a number never, so no text can be taken for this. None is written as empty text,
# which is null for every other type.
_NULL = float("nan")
_CSV_OPTIONS = f"header=false, auto_detect=false, parallel=false, null_strings=['{_NULL}']"


class EmbeddedTransaction(Transaction):
    """With `copying`, rows are added by COPY, which is much faster than CREATE but bypasses the log.

    Copied rows last only once a checkpoint is done. A crash before that would replay the logged part of a transaction
    without the copied part, so a copying transaction refuses every other kind of write.
    """

    def __init__(self, connection: ladybug.Connection, *, copying: bool = False) -> None:
        self._connection = connection
        self._copying = copying

    def execute(self, query: str, parameters: Mapping[str, Any]) -> tuple[Sequence[str], Sequence[Row]]:
        if self._copying and writes(query):
            raise TypeError("a copying transaction can only add rows")
        result = self._connection.execute(query, dict(parameters))
        assert isinstance(result, ladybug.QueryResult)
        with result:
            return result.get_column_names(), cast("list[Row]", result.get_all())

    def each(self, name: str, keys: Iterable[str], /, **parameters: Any) -> Sequence[Row]:
        query = self._named(name)
        return [row for key in dict.fromkeys(keys) for row in self.execute(query, {**parameters, "key": key})[1]]

    def add(self, table: Table, rows: Sequence[Row]) -> None:
        if isinstance(table, Nodes) and table.shared:
            absent = {row[0]: row for row in rows}
            for key in self.existing(table, absent):
                del absent[key]
            rows = list(absent.values())
        if rows:
            self._load(table, _csv(rows, _types(table)))

    def add_pairs(self, table: Edges, parts: Sequence["PairRows"]) -> None:
        self._load(table, (part.csv() for part in parts))

    def update(self, table: Nodes, properties: Sequence[str], rows: Sequence[Row]) -> None:
        if not rows:
            return
        changes = ", ".join(f"n.{name} = c{place}" for place, name in enumerate(properties, 1))
        types = [STRING, *(table.properties[name] for name in properties)]
        with _temporary_file(_csv(rows, types)) as file:
            self.execute(f"{_load_clause(types, file)} MATCH {_node('n', table, 'c0')} SET {changes}", {})

    def remove(self, table: Table, rows: Sequence[Row]) -> None:
        if isinstance(table, Edges):
            # The engine follows edges by index only from a key that is given alone.
            edge = f"{_node('a', table.source, '$a')}-[r:{table.name}]->{_node('b', table.target, '$b')}"
            for a, b in dict.fromkeys((row[0], row[1]) for row in rows):
                self.execute(f"MATCH {edge} DELETE r", {"a": a, "b": b})
        elif rows:
            keys = list(dict.fromkeys(row[0] for row in rows))
            self.execute(f"UNWIND $keys AS gone MATCH {_node('n', table, 'gone')} DETACH DELETE n", {"keys": keys})

    def clear(self, *tables: Table) -> bool:
        """The tables are dropped and made again, since deleted rows would keep their space."""
        nodes = [table for table in NODES if table in tables]
        edges = [table for table in EDGES if table in tables or table.source in nodes or table.target in nodes]
        for name in dict.fromkeys([table.name for table in edges] + [table.name for table in nodes]):
            self.execute(f"DROP TABLE IF EXISTS {name}", {})
        for statement in schema_statements(nodes, edges):
            self.execute(statement, {})
        return True

    def _named(self, name: str) -> str:
        """The planner often scans a table where it could follow edges from a key. A query's `// HINT` line stops that.

        It is written as a comment because Neo4j has no such clause.
        """
        return named_query(name).replace("\n// HINT ", "\nHINT ")

    def _load(self, table: Table, lines: Iterable[bytes]) -> None:
        with _temporary_file(lines) as file:
            if self._copying:
                ends = f", from='{table.source.name}', to='{table.target.name}'" if isinstance(table, Edges) else ""
                self._connection.execute(f"COPY {table.name} FROM {file} ({_CSV_OPTIONS}{ends})")
            else:
                self.execute(_create(table, file), {})


def schema_statements(nodes: Iterable[Nodes] = NODES, edges: Iterable[Edges] = EDGES) -> Iterator[str]:
    for table in nodes:
        yield f"CREATE NODE TABLE {table.name}({', '.join(_columns(table))}, PRIMARY KEY ({table.key}))"
    for name, group in groupby(edges, key=lambda table: table.name):
        pairs = list(group)
        ends = [f"FROM {table.source.name} TO {table.target.name}" for table in pairs]
        yield f"CREATE REL TABLE {name}({', '.join(ends + _columns(pairs[0]))})"


def _columns(table: Table) -> list[str]:
    return [f"{name} {kind}" for name, kind in table.properties.items()]


def _node(variable: str, table: Nodes, key: str) -> str:
    return f"({variable}:{table.name} {{{table.key}: {key}}})"


def _types(table: Table) -> list[str]:
    """The type of each value of a row."""
    return [*([STRING, STRING] if isinstance(table, Edges) else []), *table.properties.values()]


def _create(table: Table, file: str) -> str:
    types = _types(table)
    values = ", ".join(
        f"{name}: c{place}" for place, name in enumerate(table.properties, len(types) - len(table.properties))
    )
    if isinstance(table, Nodes):
        return f"{_load_clause(types, file)} CREATE (:{table.name} {{{values}}})"
    # Matched in one clause, the two ends would be found by a scan instead of by their keys.
    carried = ", ".join(f"c{place}" for place in range(1, len(types)))
    return (
        f"{_load_clause(types, file)} MATCH {_node('a', table.source, 'c0')} WITH a, {carried} "
        f"MATCH {_node('b', table.target, 'c1')} CREATE (a)-[:{table.name} {{{values}}}]->(b)"
    )


def _load_clause(types: Sequence[str], file: str) -> str:
    columns = ", ".join(f"c{place} {kind}" for place, kind in enumerate(types))
    return f"LOAD WITH HEADERS ({columns}) FROM {file} ({_CSV_OPTIONS})"


def _csv(rows: Sequence[Row], types: Sequence[str]) -> Iterator[bytes]:
    nulls = [_NULL if kind == STRING else None for kind in types]
    for start in range(0, len(rows), 1000):
        text = io.StringIO()
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
            [null if value is None else value for value, null in zip(row, nulls, strict=True)] if None in row else row
            for row in rows[start : start + 1000]
        )
        yield text.getvalue().encode()


@contextmanager
def _temporary_file(lines: Iterable[bytes]) -> Iterator[str]:
    """The name of a file of rows, as a Cypher string. Binding the rows as parameters costs ten times as much."""
    import tempfile  # Questions do without it, and it slows their start.

    with tempfile.NamedTemporaryFile(prefix="tkg-", suffix=".csv") as file:
        file.writelines(lines)
        file.flush()
        yield "'" + file.name.replace("\\", "\\\\").replace("'", "\\'") + "'"
