"""Statements and bulk loading on Neo4j."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import neo4j

from tkg.graph.database import Row, Transaction
from tkg.graph.schema import Edges, Nodes, Table
from tkg.graph.statements import writes

_ROWS_A_STATEMENT = 20_000


class Neo4jTransaction(Transaction):
    """Edges find their ends by the element ids that making the nodes gave back, which spares an index seek each."""

    def __init__(self, runner: neo4j.Session | neo4j.Transaction, attempt: Callable[..., Any] = lambda f: f()) -> None:
        self._runner = runner
        self._attempt = attempt
        self._elements: dict[Nodes, dict[str, str]] = defaultdict(dict)

    def execute(self, query: str, parameters: Mapping[str, Any]) -> tuple[Sequence[str], Sequence[Row]]:
        if writes(query):
            self._elements.clear()
        return self._attempt(lambda: self._fetch(query, parameters))

    def add(self, table: Table, rows: Sequence[Row]) -> None:
        if isinstance(table, Edges):
            for chunk in _chunks(rows):
                self._add_edges(table, chunk)
            return
        values = ", ".join(f"{name}: row[{place}]" for place, name in enumerate(table.properties))
        clause = f"CREATE (n:{table.name} {{{values}}})"
        if table.shared:
            rows = list({row[0]: row for row in rows}.values())
            clause = f"MERGE (n:{table.name} {{{table.key}: row[0]}}) ON CREATE SET n += {{{values}}}"
        for chunk in _chunks(rows):
            self._remember(table, clause, chunk)

    def update(self, table: Nodes, properties: Sequence[str], rows: Sequence[Row]) -> None:
        changes = ", ".join(f"n.{name} = row[{place}]" for place, name in enumerate(properties, 1))
        for chunk in _chunks(rows):
            self._remember(table, f"{_match(table)} SET {changes}", chunk)

    def remove(self, table: Table, rows: Sequence[Row]) -> None:
        if isinstance(table, Nodes):
            width, change = 1, f"{_match(table)} DETACH DELETE n"
        else:
            width, change = (
                2,
                (
                    f"{_match(table.source)} MATCH (m:{table.target.name} {{{table.target.key}: row[1]}}) "
                    f"WITH n, m MATCH (n)-[r:{table.name}]->(m) DELETE r"
                ),
            )
        for chunk in _chunks(list(dict.fromkeys(tuple(row[:width]) for row in rows))):
            self.execute(f"UNWIND $rows AS row {change}", {"rows": chunk})

    def _add_edges(self, table: Edges, rows: Sequence[Row]) -> None:
        """The type is a parameter, since a server that has just started spends longer planning than writing."""
        sources, targets, *columns = zip(*rows, strict=True)
        parameters: dict[str, Any] = {f"c{place}": column for place, column in enumerate(columns)}
        places: dict[str, int] = {}
        for end, nodes, keys in (("source", table.source, sources), ("target", table.target, targets)):
            elements = self._elements_of(nodes, keys)
            parameters[end] = [places.setdefault(elements[key], len(places)) for key in keys]
        values = ", ".join(f"{name}: $c{place}[i]" for place, name in enumerate(table.properties))
        self._fetch(
            "UNWIND $elements AS element MATCH (n) WHERE elementId(n) = element WITH collect(n) AS nodes "
            "UNWIND range(0, size($source) - 1) AS i WITH i, nodes[$source[i]] AS a, nodes[$target[i]] AS b "
            f"CREATE (a)-[:$($type) {{{values}}}]->(b)",
            parameters | {"elements": list(places), "type": table.name},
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
