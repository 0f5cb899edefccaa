"""The graph for other tools: CSV files and GraphML. Neither can be imported again."""

import csv
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, TextIO
from xml.sax.saxutils import escape

from tkg.graph import documents, rows, schema
from tkg.graph.database import Database, Row
from tkg.graph.files import replacing

_NODE_FILES: dict[schema.Table, str] = {
    schema.DOCUMENT: "documents.csv",
    schema.EVENT: "events.csv",
    schema.TIME: "times.csv",
    schema.ENTITY: "entities.csv",
}
_EDGES: list[schema.Table] = [table for table in schema.EDGES if {table.source, table.target} <= _NODE_FILES.keys()]
_PRIVATE = frozenset({"fingerprint", "evidence", "triggers"})
_GRAPHML_TYPES = {schema.STRING: "string", schema.INTEGER: "long", schema.FLOAT: "double", schema.BOOLEAN: "boolean"}
_FORMULA = re.compile(r"[\t\r\n]|\s*[-=+@＝＋－＠]")
_NOT_IN_NAME = re.compile("[^-.0-9A-Za-z\u4e00-\u9fa5]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def export_csv(db: Database, folder: str | os.PathLike[str]) -> int:
    """Write a file for each label and each edge type into a folder, and return the number of documents."""
    folder = Path(folder)
    with suppress(OSError):  # opening the first file says why
        folder.mkdir(parents=True, exist_ok=True)
    names = _NODE_FILES | {table: f"{table.name.lower()}.csv" for table in _EDGES}
    count = 0
    with ExitStack() as files:
        writers = {}
        for name, table in {name: table for table, name in names.items()}.items():
            # Excel reads UTF-8 only behind a byte order mark.
            writers[name] = csv.writer(files.enter_context(replacing(folder / name, "utf-8-sig")))
            writers[name].writerow([column for column in _columns(table) if column not in _PRIVATE])
        for table, values in _items(db):
            writers[names[table]].writerow([spreadsheet_cell(value) for value in values.values()])
            count += table is schema.DOCUMENT
    return count


def export_graphml(db: Database, target: str | os.PathLike[str] | TextIO) -> int:
    """Write one GraphML graph, and return the number of documents."""
    if isinstance(target, str | os.PathLike):
        with replacing(Path(target)) as file:
            return export_graphml(db, file)
    target.write('<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
    for scope, tables in (("node", list(_NODE_FILES)), ("edge", _EDGES)):
        keys = {"label": schema.STRING} | {name: kind for table in tables for name, kind in table.properties.items()}
        for name, kind in keys.items():
            if name not in _PRIVATE:
                attributes = f'for="{scope}" attr.name="{name}" attr.type="{_GRAPHML_TYPES[kind]}"'
                target.write(f'<key id="{scope}_{name}" {attributes}/>\n')
    target.write('<graph edgedefault="directed">\n')
    count = 0
    for table, values in _items(db):
        if isinstance(table, schema.Nodes):
            scope, attributes = "node", f"id={_node(table, values[table.key])}"
        else:
            ends = _node(table.source, values.pop("source")), _node(table.target, values.pop("target"))
            scope, attributes = "edge", f"source={ends[0]} target={ends[1]}"
        data = "".join(
            f'<data key="{scope}_{name}">{_xml(value)}</data>'
            for name, value in {"label": table.name, **values}.items()
            if value is not None
        )
        target.write(f"<{scope} {attributes}>{data}</{scope}>\n")
        count += table is schema.DOCUMENT
    target.write("</graph>\n</graphml>\n")
    return count


def _items(db: Database) -> Iterator[tuple[schema.Table, dict[str, Any]]]:
    """Every node and edge of the documents, with the links across documents last, when both their ends are known."""
    with db.reading() as tx:
        ids = documents.ids(tx)
    entities, events = set(), set()
    for analysis in documents.walk(db, ids):
        made = rows.to_rows(analysis)
        both: list[tuple[schema.Table, Iterable[Row]]] = [*made.tables.items(), *made.pairs.items()]
        for table, table_rows in both:
            if table not in _NODE_FILES and table not in _EDGES:
                continue
            columns = _columns(table)
            for row in table_rows:
                if table is schema.ENTITY:
                    if row[0] in entities:
                        continue
                    entities.add(row[0])
                elif table is schema.EVENT:
                    events.add(row[0])
                yield table, {name: value for name, value in zip(columns, row, strict=True) if name not in _PRIVATE}
    with db.reading() as tx:
        links = sorted(map(tuple, tx.rows("linking/links_across_documents")))
    for source, target in links:
        if source in events and target in events:
            yield schema.SAME_AS, {"source": source, "target": target}


def _columns(table: schema.Table) -> list[str]:
    return [*(("source", "target") if isinstance(table, schema.Edges) else ()), *table.properties]


def spreadsheet_cell(value: Any) -> Any:
    """A cell's value. A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _node(table: schema.Nodes, key: str) -> str:
    """GraphML allows only name characters in an id, so any other is spelled as its code point between underscores.

    An entity's name may also be a document's id, so entities get a prefix.
    """
    name = _NOT_IN_NAME.sub(lambda other: f"_{ord(other[0]):x}_", key)
    return f'"entity:{name}"' if table is schema.ENTITY else f'"{name}"'


def _xml(value: Any) -> str:
    if not isinstance(value, str):
        return str(value).lower()
    return escape(_NOT_IN_XML.sub("\ufffd", value), {"\r": "&#13;"})
