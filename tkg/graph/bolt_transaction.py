"""Statements and bulk loading on Neo4j."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import neo4j

from tkg.graph.catalog import EDGES
from tkg.graph.database import Row, Transaction, named_query
from tkg.graph.schema import Edges, Nodes, Table
from tkg.graph.statements import writes

if TYPE_CHECKING:
    from tkg.graph.pair_rows import PairRows

_ROWS_A_STATEMENT = 20_000


class Neo4jTransaction(Transaction):
    """Edges find their ends by the element ids that making the nodes gave back, which spares an index seek each."""

    def __init__(
        self,
        runner: neo4j.Session | neo4j.Transaction,
        attempt: Callable[..., Any] = lambda run: run(),
        *,
        isolated: bool = False,
    ) -> None:
        self.isolated = isolated
        self._runner = runner
        self._attempt = attempt
        self._elements: dict[Nodes, dict[str, str]] = defaultdict(dict)
        self._postponed: list[tuple[Table, Sequence[Row]]] | None = None

    @contextmanager
    def postponing_shared_rows(self) -> Iterator[None]:
        """Rows that touch a shared node are added only at the block's end, since adding them locks that node."""
        postponed: list[tuple[Table, Sequence[Row]]] = []
        self._postponed = postponed
        yield
        self._postponed = None
        for table, rows in postponed:
            self.add(table, rows)

    def execute(self, query: str, parameters: Mapping[str, Any]) -> tuple[Sequence[str], Sequence[Row]]:
        if writes(query) and "DELETE" in query.upper():
            self._elements.clear()
        return self._attempt(lambda: self._fetch(query, parameters))

    def each(self, name: str, keys: Iterable[str], /, **parameters: Any) -> Sequence[Row]:
        query = "UNWIND $keys AS each_key\n" + re.sub(r"\$key\b", "each_key", named_query(name))
        wanted = list(dict.fromkeys(keys))
        return self.execute(query, {**parameters, "keys": wanted})[1] if wanted else []

    def add(self, table: Table, rows: Sequence[Row]) -> None:
        ends = (table.source, table.target) if isinstance(table, Edges) else (table,)
        if self._postponed is not None and any(end.shared for end in ends):
            self._postponed.append((table, rows))
        elif isinstance(table, Edges):
            for chunk in _chunks(rows):
                self._add_edges(table, chunk)
        else:
            self._add_nodes(table, rows)

    def add_pairs(self, table: Edges, parts: Sequence["PairRows"]) -> None:
        known = self._elements_of(table.source, (node for part in parts for node in part.nodes))
        elements: list[str] = []
        columns: list[list[Any]] = [[] for _ in range(2 + len(table.properties))]
        for number, part in enumerate(parts, 1):
            ends = [(end.astype(int) + len(elements)).tolist() for end in (part.source, part.target)]
            for column, values in zip(columns, (*ends, *part.columns()), strict=True):
                column += values
            elements += map(known.__getitem__, part.nodes)
            if len(columns[0]) >= _ROWS_A_STATEMENT or number == len(parts):
                self._create_edges(table, elements, columns)
                elements, columns = [], [[] for _ in columns]

    def update(self, table: Nodes, properties: Sequence[str], rows: Sequence[Row]) -> None:
        changes = ", ".join(f"n.{name} = row[{place}]" for place, name in enumerate(properties, 1))
        for chunk in _chunks(rows):
            self._remember(table, f"{_match(table)} SET {changes}", chunk)

    def remove(self, table: Table, rows: Sequence[Row]) -> None:
        if isinstance(table, Nodes):
            keys = list(dict.fromkeys((row[0],) for row in rows))
            change = f"{_match(table)} DETACH DELETE n"
            for (key,) in keys:
                self._elements[table].pop(key, None)
        else:
            keys = list(dict.fromkeys(tuple(row[:2]) for row in rows))
            change = (
                f"{_match(table.source)} MATCH (m:{table.target.name} {{{table.target.key}: row[1]}}) "
                f"WITH n, m MATCH (n)-[r:{table.name}]->(m) DELETE r"
            )
        for chunk in _chunks(keys):
            self._fetch(f"UNWIND $rows AS row {change}", {"rows": chunk})

    def clear(self, *tables: Table) -> bool:
        """Edges go first, since one node may have more of them than a transaction should hold."""
        edges = [table for table in EDGES if table in tables or table.source in tables or table.target in tables]
        patterns = [f"(:{table.source.name})-[x:{table.name}]->(:{table.target.name})" for table in edges]
        patterns += [f"(x:{table.name})" for table in tables if isinstance(table, Nodes)]
        room = _ROWS_A_STATEMENT
        for pattern in patterns:
            query = f"MATCH {pattern} WITH x LIMIT $room DETACH DELETE x RETURN count(*)"
            room -= self.execute(query, {"room": room})[1][0][0]
            if not room:
                return False
        return True

    def _add_nodes(self, table: Nodes, rows: Sequence[Row]) -> None:
        values = ", ".join(f"{name}: row[{place}]" for place, name in enumerate(table.properties))
        clause = f"CREATE (n:{table.name} {{{values}}})"
        if table.shared:
            rows = list({row[0]: row for row in rows}.values())
            clause = f"MERGE (n:{table.name} {{{table.key}: row[0]}}) ON CREATE SET n += {{{values}}}"
        for chunk in _chunks(rows):
            self._remember(table, clause, chunk)

    def _add_edges(self, table: Edges, rows: Sequence[Row]) -> None:
        columns: list[Sequence[Any]] = list(zip(*rows, strict=True))
        places: dict[str, int] = {}
        for end, nodes in enumerate((table.source, table.target)):
            elements = self._elements_of(nodes, columns[end])
            columns[end] = [places.setdefault(elements[key], len(places)) for key in columns[end]]
        self._create_edges(table, list(places), columns)

    def _create_edges(self, table: Edges, elements: list[str], columns: Sequence[Sequence[Any]]) -> None:
        """The first two columns hold the places of each edge's ends in `elements`, and the others its properties.

        The type is a parameter, since a server that has just started spends longer planning than writing.
        """
        values = ", ".join(f"{name}: $c{place}[i]" for place, name in enumerate(table.properties, 2))
        self._fetch(
            "UNWIND $elements AS element MATCH (n) WHERE elementId(n) = element WITH collect(n) AS nodes "
            "UNWIND range(0, size($c0) - 1) AS i WITH i, nodes[$c0[i]] AS a, nodes[$c1[i]] AS b "
            f"CREATE (a)-[:$($type) {{{values}}}]->(b)",
            {"elements": elements, "type": table.name} | {f"c{place}": column for place, column in enumerate(columns)},
        )

    def _elements_of(self, table: Nodes, keys: Iterable[str]) -> Mapping[str, str]:
        known = self._elements[table]
        if unknown := [(key,) for key in dict.fromkeys(keys) if key not in known]:
            self._remember(table, _match(table), unknown)
        return known

    def _remember(self, table: Nodes, clause: str, rows: Sequence[Row]) -> None:
        """Run a clause that binds a node `n` for each `row`, and keep the nodes' element ids."""
        query = f"UNWIND $rows AS row {clause} RETURN collect(row[0]), collect(elementId(n))"
        ((keys, elements),) = self._fetch(query, {"rows": rows})[1]
        self._elements[table].update(zip(keys, elements, strict=True))

    def _fetch(self, query: str, parameters: Mapping[str, Any]) -> tuple[Sequence[str], Sequence[Row]]:
        result = self._runner.run(query, dict(parameters))
        # A Record's own iteration and slicing are written in Python, and slow.
        return result.keys(), [tuple(tuple.__iter__(record)) for record in result]


def _match(table: Nodes) -> str:
    return f"MATCH (n:{table.name} {{{table.key}: row[0]}})"


def _chunks(rows: Sequence[Row]) -> Iterator[Sequence[Row]]:
    return (rows[start : start + _ROWS_A_STATEMENT] for start in range(0, len(rows), _ROWS_A_STATEMENT))
