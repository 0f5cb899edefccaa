"""`tkg cypher`, `show`, `stats` and `check`."""

import re
import sys
from collections.abc import Iterator
from dataclasses import asdict
from json import dumps, loads
from typing import Annotated, Any, NoReturn

import typer

from tkg.api.graph import open_graph
from tkg.cli.options import Db, Json
from tkg.cli.progress import progress_bar
from tkg.cli.tables import print_table
from tkg.cli.terminal import counted, print_json, printable, tell
from tkg.errors import NotFoundError, UsageError
from tkg.formats.dates import period
from tkg.graph import catalog, schema
from tkg.graph.database import QUERY_SECONDS
from tkg.output import to_json
from tkg.records import Analysis


def cypher(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="The query, or - to read it from standard input.")],
    param: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="The value of $NAME: JSON if it reads as such, else text."),
    ] = None,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="Stop the query after this long.")] = QUERY_SECONDS,
    db: Db = None,
    json: Json = False,
) -> None:
    """Run a read-only Cypher query."""
    if query == "-":
        query = sys.stdin.buffer.read().decode("utf-8-sig", "replace")
    parameters = dict(_parameter(assignment, query) for assignment in param or ())
    with open_graph(db, create=False) as graph:
        rows = graph.cypher(query, parameters, timeout=timeout)
    if json:
        print_json(rows)
    elif rows:
        print_table(list(rows[0]), [[_cell(value) for value in row.values()] for row in rows])
    else:
        tell("no rows")


def show(
    id: Annotated[str, typer.Argument(metavar="ID", help="A document's id, or an event's.")],
    db: Db = None,
    json: Json = False,
) -> None:
    """Print a document with its analysis, or one event."""
    with open_graph(db, create=False) as graph:
        try:
            analysis = graph.document(id)
        except NotFoundError:
            if "#" not in id:
                raise
            _print_record(asdict(graph.event(id)), json)
            return
    if json:
        print_json([to_json(analysis)])
    else:
        _print_analysis(analysis)


def stats(db: Db = None, json: Json = False) -> None:
    """Count what the graph holds."""
    with open_graph(db, create=False) as graph:
        _print_record(graph.stats(), json)


def check(db: Db = None, json: Json = False) -> None:
    """Exit 1 if any document is incomplete or inconsistent."""
    with open_graph(db, create=False) as graph, progress_bar("checking"):
        problems = graph.check()
    if json:
        print_json({"document": problem.document, "message": problem.message} for problem in problems)
    else:
        print_table(("document", "problem"), [(problem.document, problem.message) for problem in problems])
    if problems:
        tell(counted(len(problems), "problem"))
        raise typer.Exit(1)
    if not json:
        print("ok: every document is complete and consistent")


def _parameter(assignment: str, query: str) -> tuple[str, Any]:
    name, equals, value = assignment.partition("=")
    if not (name and equals):
        raise UsageError(f"--param takes NAME=VALUE, not {assignment!r}")
    try:
        read = loads(value, parse_constant=_refuse)
    except (ValueError, RecursionError):
        return name, value
    return name, value if isinstance(read, int | float) and _is_compared_with_text(name, query) else read


def _is_compared_with_text(parameter: str, query: str) -> bool:
    """As a number, an id or a year would equal no stored string, and the answer would be empty without a word."""
    texts = {name for table in catalog.NODES for name, kind in table.properties.items() if kind == schema.STRING}
    compared = rf"(\w+)\s*(?::|[<>=]+|(?:STARTS|ENDS)\s+WITH|CONTAINS)\s*\${re.escape(parameter)}\b"
    return not texts.isdisjoint(re.findall(compared, query, re.IGNORECASE))


def _refuse(constant: str) -> NoReturn:
    raise ValueError(constant)


def _cell(value: Any) -> str:
    return "" if value is None else value if isinstance(value, str) else dumps(value, ensure_ascii=False)


def _print_record(record: dict[str, Any], json: bool) -> None:
    if json:
        print_json([record])
    else:
        print_table(("field", "value"), list(_fields(record)))


def _fields(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{prefix}{name} ")
        else:
            yield prefix + name, _cell(value)


def _print_analysis(analysis: Analysis) -> None:
    document = analysis.document
    order = f"{analysis.inference}, {'proven best' if analysis.proven else 'not proven best'}"
    facts = {name: getattr(document, name) for name in ("id", "title", "publisher", "published", "url")}
    facts |= {"model": analysis.model, "order": order if analysis.resolved else "waits for `tkg resolve`"}
    for name, value in facts.items():
        if value:
            print(f"{name + ':':11}{printable(value)}")
    print("", *map(printable, document.text.splitlines()), sep="\n")
    events = analysis.title_events + analysis.events
    names = {event.id: f"{event.id} {event.text}" for event in events}
    tables: dict[tuple[str, ...], list[tuple[object, ...]]] = {
        ("time", "text", "type", "value", "when", "anchor"): [
            (t.id, t.text, t.type, t.value, period(t.earliest, t.latest), t.anchor) for t in analysis.times
        ],
        ("event", "type", "status", "time", "when", "same as", "arguments"): [
            (
                *(names[e.id], e.type, e.status, e.time, period(e.earliest, e.latest), e.same_as),
                ", ".join(f"{argument.role} {argument.text}" for argument in e.args),
            )
            for e in events
        ],
        ("from", "relation", "to", "conf", "reason"): [
            (names[r.source], r.relation, names[r.target], f"{r.confidence:.2f}", r.reason) for r in analysis.relations
        ],
    }
    for header, rows in tables.items():
        if rows:
            print()
            print_table(header, rows)
