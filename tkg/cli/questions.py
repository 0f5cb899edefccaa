"""`tkg timeline`, `before`, `after`, `during`, `ask` and `why`."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option

from tkg.api.graph import Graph, open_graph
from tkg.api.questions import LIMIT
from tkg.cli.options import Db, Doc, Json
from tkg.cli.tables import period, print_table
from tkg.cli.terminal import print_json, printable, tell
from tkg.questions.answers import Answer, Row
from tkg.records import EventType

X = Annotated[str, Argument(metavar="X", help="An event id, words, or a date.")]
Question = Annotated[str, Argument(metavar="QUESTION", help="Such as 地震之前发生了什么.")]
AsOf = Annotated[str | None, Option(metavar="DATE", help="Answer from what had been published by then.")]
Everything = Annotated[bool, Option("--all", help="Add the news of other stories.")]
Limit = Annotated[int, Option(min=1, metavar="N", help="The most rows to print.")]
Offset = Annotated[int, Option(min=0, metavar="N", help="Rows to skip.")]


def timeline(
    words: Annotated[list[str] | None, Argument(metavar="WORDS", help="The story to tell.")] = None,
    db: Db = None,
    json: Json = False,
    doc: Doc = None,
    start: Annotated[str | None, Option("--from", metavar="DATE", help="The first date.")] = None,
    end: Annotated[str | None, Option("--to", metavar="DATE", help="The last date.")] = None,
    type: Annotated[EventType | None, Option(metavar="TYPE", help="Keep to one type, such as disaster.")] = None,
    as_of: AsOf = None,
    limit: Limit = LIMIT,
    offset: Offset = 0,
) -> None:
    """Events in order: of a story, a document, a period or a type."""
    with open_graph(db, create=False) as graph:
        answer = graph.timeline(
            " ".join(words) if words else None,
            document=doc,
            start=start,
            end=end,
            type=type,
            as_of=as_of,
            limit=limit,
            offset=offset,
        )
    _print_answer(answer, json, offset, reasons=False)


def before(
    x: X,
    db: Db = None,
    json: Json = False,
    doc: Doc = None,
    as_of: AsOf = None,
    everything: Everything = False,
    limit: Limit = LIMIT,
    offset: Offset = 0,
) -> None:
    """What happened before an event or a date."""
    _put(Graph.before, x, db, json, doc, as_of, everything, limit, offset)


def after(
    x: X,
    db: Db = None,
    json: Json = False,
    doc: Doc = None,
    as_of: AsOf = None,
    everything: Everything = False,
    limit: Limit = LIMIT,
    offset: Offset = 0,
) -> None:
    """What happened after an event or a date."""
    _put(Graph.after, x, db, json, doc, as_of, everything, limit, offset)


def during(
    x: X,
    db: Db = None,
    json: Json = False,
    doc: Doc = None,
    as_of: AsOf = None,
    everything: Everything = False,
    limit: Limit = LIMIT,
    offset: Offset = 0,
) -> None:
    """What happened during an event or a period."""
    _put(Graph.during, x, db, json, doc, as_of, everything, limit, offset)


def ask(
    question: Question,
    db: Db = None,
    json: Json = False,
    doc: Doc = None,
    as_of: AsOf = None,
    everything: Everything = False,
    limit: Limit = LIMIT,
    offset: Offset = 0,
) -> None:
    """Answer a question in Chinese."""
    _put(Graph.ask, question, db, json, doc, as_of, everything, limit, offset)


def why(
    a: Annotated[str, Argument(metavar="A", help="An event id, or words.")],
    b: Annotated[str, Argument(metavar="B", help="Another.")],
    db: Db = None,
    json: Json = False,
    as_of: AsOf = None,
) -> None:
    """The chain of evidence for the order of two events."""
    with open_graph(db, create=False) as graph:
        explanation = graph.why(a, b, as_of=as_of)
    if json:
        print_json([asdict(explanation)])
        return
    print(f"A: {describe(explanation.first)}\nB: {describe(explanation.second)}")
    if explanation.relation == "UNKNOWN":
        print("nothing in the graph orders A and B")
    else:
        print(f"A {explanation.relation} B, with confidence {explanation.confidence:.2f}")
    if explanation.disagreement:
        print(f"reports disagree: {printable(explanation.disagreement)}")
    print_table(
        ("from", "relation", "to", "conf", "reason", "sentence"),
        [(s.source, s.relation, s.target, f"{s.confidence:.2f}", s.reason, s.sentence) for s in explanation.steps],
        prose=2,
    )


def describe(row: Row) -> str:
    return printable(f"{row.text} ({period(row.earliest, row.latest)}, {row.id}) {row.sentence}")


def _put(
    question: Callable[..., Answer],
    x: str,
    db: str | None,
    json: bool,
    doc: str | None,
    as_of: str | None,
    everything: bool,
    limit: int,
    offset: int,
) -> None:
    with open_graph(db, create=False) as graph:
        answer = question(graph, x, document=doc, as_of=as_of, everything=everything, limit=limit, offset=offset)
    _print_answer(answer, json, offset, reasons=True)


def _print_answer(answer: Answer, json: bool, offset: int, *, reasons: bool) -> None:
    for row in answer.taken:
        tell(f"taken to be: {describe(row)}")
    for row in answer.alternatives:
        tell(f"could also be: {describe(row)}")
    if answer.note:
        tell(answer.note)
    if json:
        print_json(map(asdict, answer.rows))
    else:
        _print_rows(answer.rows, reasons)
    if answer.more:
        tell(f"there is more: --offset {offset + len(answer.rows)}")
    elif not answer.rows and not answer.note:
        tell("no events")


def _print_rows(rows: tuple[Row, ...], reasons: bool) -> None:
    columns: dict[str, list[str]] = {
        "when": [period(row.earliest, row.latest) for row in rows],
        "event": [row.text + (" (planned)" if row.planned else "") for row in rows],
        "id": [row.id for row in rows],
    }
    if any(row.sources for row in rows):
        columns["reports"] = [str(len({row.document, *(source.document for source in row.sources)})) for row in rows]
    if reasons:
        columns["conf"] = ["" if row.confidence is None else f"{row.confidence:.2f}" for row in rows]
    short = len(columns)
    if reasons:
        columns["reason"] = [row.reason or "" for row in rows]
    columns["sentence"] = [
        row.sentence + (f" [reports disagree: {row.disagreement}]" if row.disagreement else "") for row in rows
    ]
    print_table(list(columns), list(zip(*columns.values(), strict=True)), prose=len(columns) - short)
