"""Schema, statements and bulk loading on LadybugDB."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import Any, cast

import ladybug

from tkg.graph.catalog import EDGES, NODES
from tkg.graph.database import Row, Transaction
from tkg.graph.schema import STRING, Edges, Nodes, Table
from tkg.graph.statements import writes

# Text is always quoted and a number never, so no text can be taken for this. None would be written as empty text.
_NULL = float("nan")
_CSV_OPTIONS = f"header=false, auto_detect=false, parallel=false, null_strings=['{_NULL}']"


class MustLogError(Exception):
    """A transaction that has used COPY came to a statement that writes, and must start again without COPY."""


class EmbeddedTransaction(Transaction):
    """COPY is four times as fast as CREATE but bypasses the log: its rows last only once the checkpoint is done.

    A crash before that would replay the logged part of a transaction without the copied part. So a transaction is
    either all copied, when it only adds, or all logged.
    """

    def __init__(self, connection: ladybug.Connection, *, logged: bool = False) -> None:
        self._connection = connection
        self._logged = logged
        self._copied = False

    def execute(self, query: str, parameters: Mapping[str, Any]) -> tuple[Sequence[str], Sequence[Row]]:
        if writes(query):
            if self._copied:
                raise MustLogError
            self._logged = True
        result = self._connection.execute(query, dict(parameters))
        assert isinstance(result, ladybug.QueryResult)
        with result:
            return result.get_column_names(), cast("list[Row]", result.get_all())

    def add(self, table: Table, rows: Sequence[Row]) -> None:
        if isinstance(table, Nodes) and table.shared:
            rows = self._absent(table, rows)
        if not rows:
            return
        with _csv_file(rows) as file:
            if self._logged:
                self.execute(_create(table, file), {})
            else:
                self._copied = True
                ends = f", from='{table.source.name}', to='{table.target.name}'" if isinstance(table, Edges) else ""
                self.execute(f"COPY {table.name} FROM {file} ({_CSV_OPTIONS}{ends})", {})

    def update(self, table: Nodes, properties: Sequence[str], rows: Sequence[Row]) -> None:
        if not rows:
            return
        changes = ", ".join(f"n.{name} = c{place}" for place, name in enumerate(properties, 1))
        with _csv_file(rows) as file:
            load = _load([STRING, *(table.properties[name] for name in properties)], file)
            self.execute(f"{load} MATCH (n:{table.name} {{{table.key}: c0}}) SET {changes}", {})

    def remove(self, table: Table, rows: Sequence[Row]) -> None:
        if isinstance(table, Edges):
            # The engine follows edges by index only from a key that is given alone.
            ends = (
                f"(:{table.source.name} {{{table.source.key}: $a}})",
                f"(:{table.target.name} {{{table.target.key}: $b}})",
            )
            for a, b in dict.fromkeys((row[0], row[1]) for row in rows):
                self.execute(f"MATCH {ends[0]}-[r:{table.name}]->{ends[1]} DELETE r", {"a": a, "b": b})
        elif rows:
            with _csv_file(list(dict.fromkeys((row[0],) for row in rows))) as file:
                self.execute(f"{_load([STRING], file)} MATCH (n:{table.name} {{{table.key}: c0}}) DETACH DELETE n", {})

    def _absent(self, table: Nodes, rows: Sequence[Row]) -> list[Row]:
        wanted = {row[0]: row for row in rows}
        if wanted:
            with _csv_file([(key,) for key in wanted]) as file:
                query = f"{_load([STRING], file)} MATCH (n:{table.name} {{{table.key}: c0}}) RETURN c0"
                for (key,) in self.execute(query, {})[1]:
                    del wanted[key]
        return list(wanted.values())


def schema_statements() -> Iterator[str]:
    for nodes in NODES:
        yield f"CREATE NODE TABLE {nodes.name}({', '.join(_columns(nodes))}, PRIMARY KEY ({nodes.key}))"
    for name, group in groupby(EDGES, key=lambda edges: edges.name):
        pairs = list(group)
        ends = [f"FROM {edges.source.name} TO {edges.target.name}" for edges in pairs]
        yield f"CREATE REL TABLE {name}({', '.join(ends + _columns(pairs[0]))})"


def _columns(table: Table) -> list[str]:
    return [f"{name} {kind}" for name, kind in table.properties.items()]


def _create(table: Table, file: str) -> str:
    keys = [STRING, STRING] if isinstance(table, Edges) else []
    types = [*keys, *table.properties.values()]
    values = ", ".join(f"{name}: c{place}" for place, name in enumerate(table.properties, len(keys)))
    if isinstance(table, Nodes):
        return f"{_load(types, file)} CREATE (:{table.name} {{{values}}})"
    # Matched in one clause, the two ends would be found by a scan instead of by their keys.
    carried = ", ".join(f"c{place}" for place in range(1, len(types)))
    return (
        f"{_load(types, file)} MATCH (a:{table.source.name} {{{table.source.key}: c0}}) WITH a, {carried} "
        f"MATCH (b:{table.target.name} {{{table.target.key}: c1}}) CREATE (a)-[:{table.name} {{{values}}}]->(b)"
    )


def _load(types: Sequence[str], file: str) -> str:
    columns = ", ".join(f"c{place} {kind}" for place, kind in enumerate(types))
    return f"LOAD WITH HEADERS ({columns}) FROM {file} ({_CSV_OPTIONS})"


@contextmanager
def _csv_file(rows: Sequence[Row]) -> Iterator[str]:
    """The rows in a temporary file, named as a Cypher string. Binding them as parameters costs ten times as much."""
    import tempfile  # queries do without it, and it slows their start

    with tempfile.NamedTemporaryFile("w", encoding="utf-8", newline="", prefix="tkg-", suffix=".csv") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows([_NULL if value is None else value for value in row] if None in row else row for row in rows)
        file.flush()
        yield "'" + file.name.replace("\\", "\\\\").replace("'", "\\'") + "'"
