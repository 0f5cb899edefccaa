"""Answers on a terminal. The rows go to stdout, and what the question was taken to mean to stderr."""

from collections.abc import Sequence

from tkg.cli.tables import GAP, aligned, fits, print_table, width
from tkg.cli.terminal import counted, printable, tell
from tkg.formats.dates import days, period, when
from tkg.formats.lines import citations, line
from tkg.questions.answers import Answer, Explanation, Row

STORIES = ALTERNATIVES = 3
LONGEST_NAME = 12


def describe(row: Row) -> str:
    match = "" if row.match is None else f", match {row.match:.2f}"
    return printable(f"{when(row)} {line(row)} ({row.id}{match})")


def tell_reading(answer: Answer) -> None:
    """Say what the words were taken to be."""
    if answer.entity:
        tell(printable(f"entity: {answer.entity}"))
    for story in answer.stories[:STORIES] if answer.kind == "timeline" else ():
        tell(printable(f"story: {story.title} ({story.id}, {counted(story.articles, 'article')})"))
    for row in answer.taken:
        tell(f"taken to be: {describe(row)}")
    taken = {row.id for row in answer.taken}
    others = {row.id: row for row in answer.alternatives if row.id not in taken}
    for row in sorted(others.values(), key=lambda row: -(row.match or 0))[:ALTERNATIVES]:
        tell(f"could also be: {describe(row)}")
    if answer.note:
        tell(answer.note)


def print_developments(rows: Sequence[Row], *, timed: bool = False, matches: bool = False) -> None:
    """One line a development: its day, who did what, and its sources. A narrow terminal does without the ids."""
    table = [
        [
            *([f"{row.match or 0:.2f}"] if matches else []),
            when(row) if timed else days(row.earliest, row.latest),
            *map(printable, (line(row), _sources(row), row.id)),
        ]
        for row in rows
    ]
    if not fits(table):
        table = [cells[:-1] for cells in table]
    if not fits(table):
        table = [[*cells[:-2], GAP.join(cells[-2:])] for cells in table]
    indent = max((width(cells[0]) for cells in table), default=0) + len(GAP)
    for row, text in zip(rows, aligned(table), strict=True):
        print(text)
        if row.disagreement:
            print(f"{' ' * indent}! {printable(row.disagreement)}")


def print_events(rows: Sequence[Row], *, reasons: bool) -> None:
    """Every event with its bounds and its sentence, and if asked, why it is in the answer."""
    columns: dict[str, list[str]] = {
        "when": [period(row.earliest, row.latest) for row in rows],
        "event": [row.text + ("" if row.state in ("happened", "ongoing") else f" ({row.state})") for row in rows],
        "id": [row.id for row in rows],
    }
    if any(row.articles > 1 for row in rows):
        columns["reports"] = [str(row.articles) for row in rows]
    if reasons:
        columns["conf"] = [f"{row.confidence:.2f}" for row in rows]
    short = len(columns)
    if reasons:
        columns["reason"] = [row.reason for row in rows]
    columns["sentence"] = [
        row.sentence + (f" [reports disagree: {row.disagreement}]" if row.disagreement else "") for row in rows
    ]
    print_table(list(columns), list(zip(*columns.values(), strict=True)), prose=len(columns) - short)


def print_explanation(explanation: Explanation) -> None:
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


def _sources(row: Row) -> str:
    """The best report's publisher, and how many more articles tell of the event."""
    name = citations(row)[0].name
    name = name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"
    return f"{name} +{row.articles - 1}" if row.articles > 1 else name
