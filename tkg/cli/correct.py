"""`tkg correct`."""

import re
import sys
from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated

import typer
from typer import Argument, Option

from tkg.api.graph import Graph, open_graph
from tkg.cli.options import Db, Doc, Json, Wait
from tkg.cli.tables import print_table
from tkg.cli.terminal import print_json, printable, tell
from tkg.corrections import Corrected
from tkg.errors import ImplausibleError, NotFoundError, UsageError
from tkg.records import EventType, Status

FORMS = """`correct` takes one of these forms:
  tkg correct EVENT BEFORE|AFTER|OVERLAP|UNKNOWN EVENT
  tkg correct EVENT --date DATE
  tkg correct EVENT --remove
  tkg correct EVENT --join EVENT
  tkg correct EVENT... --split
  tkg correct EVENT --story STORY|new
  tkg correct DOC --add WORDS [--at OFFSET] [--type TYPE] [--status STATUS]
  tkg correct DOC --published DATE
  tkg correct DOC --remove-article
  tkg correct --undo CORRECTION
  tkg correct --list [--doc DOC]"""


def correct(
    ids: Annotated[
        list[str] | None,
        Argument(
            metavar="[EVENT [RELATION EVENT] | DOC]",
            help="The event or the document to correct. RELATION is BEFORE, AFTER, OVERLAP or UNKNOWN.",
        ),
    ] = None,
    date: Annotated[str | None, Option("--date", metavar="DATE", help="When the event happened.")] = None,
    remove: Annotated[bool, Option("--remove", help="The event's words are no event.")] = False,
    join: Annotated[str | None, Option(metavar="EVENT", help="The event is the same as this one.")] = None,
    split: Annotated[bool, Option("--split", help="These reports tell of another event than the rest.")] = False,
    story: Annotated[str | None, Option(metavar="ID|new", help="Move the event to this story.")] = None,
    add: Annotated[str | None, Option(metavar="WORDS", help="These words of the document are an event.")] = None,
    at: Annotated[int | None, Option(metavar="OFFSET", help="Where the words start, if they stand twice.")] = None,
    type: Annotated[EventType | None, Option("--type", metavar="TYPE", help="The added event's type.")] = None,
    status: Annotated[Status | None, Option(help="The added event's status.  [default: past]")] = None,
    published: Annotated[str | None, Option(metavar="DATE", help="When the document was published.")] = None,
    remove_article: Annotated[bool, Option("--remove-article", help="Take the document out, undoably.")] = False,
    undo: Annotated[str | None, Option(metavar="CORRECTION", help="Take back the correction with this id.")] = None,
    listing: Annotated[bool, Option("--list", help="Print the corrections, the dormant ones included.")] = False,
    doc: Doc = None,
    version: Annotated[
        list[str] | None,
        Option("--version", metavar="VERSION", help="Refuse unless the article has this version; may be repeated."),
    ] = None,
    yes: Annotated[bool, Option("--yes", help="Take a date that looks mistyped without asking.")] = False,
    db: Db = None,
    json: Json = False,
    wait: Wait = 60,
) -> None:
    """Mend an order, a date, an event, a story or an article; list corrections, or undo one."""
    ids = ids or []
    of_one = [date, remove or None, join, story, add, published, remove_article or None]
    chosen = [form for form in (*of_one, split or None, undo, listing or None) if form is not None]
    expected = 3 if not chosen else 0 if undo is not None or listing else max(len(ids), 1) if split else 1
    stray = (doc and not listing) or (add is None and (at, type, status) != (None, None, None))
    if len(chosen) > 1 or len(ids) != expected or stray:
        raise UsageError(FORMS)

    with open_graph(db, create=False, wait=wait) as graph:
        if listing:
            _print(graph.corrections(doc), json)
            return
        if undo is not None:
            made = graph.undo_correction(undo)
            tell("undone:")
        elif date is not None:
            made = _confirmed(lambda ask: graph.correct_date(ids[0], date, version=version, ask_first=ask), yes)
        elif published is not None:
            made = _confirmed(
                lambda ask: graph.correct_published(ids[0], published, version=version, ask_first=ask), yes
            )
        elif add is not None:
            start = _offset(graph, ids[0], add, at)
            kind, standing = type or "other", status or "past"
            made = graph.add_event(ids[0], start, start + len(add), type=kind, status=standing, version=version)
        elif remove:
            made = graph.remove_event(ids[0], version=version)
        elif join is not None:
            made = graph.join_events(ids[0], join, version=version)
        elif split:
            made = graph.split_events(ids, version=version)
        elif story is not None:
            made = graph.move_event(ids[0], None if story == "new" else story, version=version)
        elif remove_article:
            made = graph.remove_document(ids[0], version=version)
        else:
            made = graph.correct_order(*ids, version=version)
    _print([made], json)


def _confirmed(correct: Callable[[bool], Corrected], yes: bool) -> Corrected:
    """A person at a terminal is asked about a date that looks mistyped. A script is warned, and goes on."""
    try:
        return correct(not yes)
    except ImplausibleError as error:
        if not sys.stdin.isatty():
            tell(f"warning: {error}")
        elif not typer.confirm(f"{printable(str(error))}. Is it right?", err=True):
            raise typer.Exit(1) from None
    return correct(False)


def _offset(graph: Graph, document: str, words: str, at: int | None) -> int:
    text = graph.document(document).document.text
    starts = [match.start() for match in re.finditer(f"(?={re.escape(words)})", text)] if words else []
    if not starts:
        raise NotFoundError(f"the text of {document} does not hold “{words}”")
    if at in starts or (at is None and len(starts) == 1):
        return starts[0] if at is None else at
    places = (f"  --at {start}: {printable(text[max(start - 12, 0) : start + len(words) + 6])}" for start in starts)
    raise UsageError("\n".join([f"say which “{words}” is meant:", *places]))


def _print(corrections: list[Corrected], json: bool) -> None:
    if json:
        print_json(map(asdict, corrections))
    else:
        rows = [(one.id, one.description + (" (dormant)" if one.dormant else "")) for one in corrections]
        print_table(("id", "correction"), rows)
