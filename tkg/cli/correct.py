"""`tkg correct`."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option

from tkg.api.graph import open_graph
from tkg.cli.options import Db, Doc, Json, Wait
from tkg.cli.tables import print_table
from tkg.cli.terminal import print_json, tell
from tkg.errors import UsageError

FORMS = """`correct` takes one of these forms:
  tkg correct EVENT BEFORE|AFTER|OVERLAP|UNKNOWN EVENT
  tkg correct EVENT --date DATE
  tkg correct --undo CORRECTION
  tkg correct --list"""


def correct(
    words: Annotated[
        list[str] | None,
        Argument(metavar="EVENT [RELATION EVENT]", help="Event ids, and BEFORE, AFTER, OVERLAP or UNKNOWN."),
    ] = None,
    date: Annotated[str | None, Option("--date", metavar="DATE", help="When the event happened.")] = None,
    undo: Annotated[str | None, Option(metavar="CORRECTION", help="Take back the correction with this id.")] = None,
    listing: Annotated[bool, Option("--list", help="Print the corrections in force.")] = False,
    doc: Doc = None,
    db: Db = None,
    json: Json = False,
    wait: Wait = 60,
) -> None:
    """Fix an order or a date; list corrections, or undo one."""
    words = words or []
    forms = [len(words) == 3, len(words) == 1 and date is not None, undo is not None, listing]
    if (
        sum(forms) != 1
        or (words and not any(forms[:2]))
        or (date is not None and not forms[1])
        or (doc and not listing)
    ):
        raise UsageError(FORMS)
    with open_graph(db, create=False, wait=wait) as graph:
        if listing:
            corrections = graph.corrections(doc)
        elif undo is not None:
            corrections = [graph.undo_correction(undo)]
            tell("undone:")
        elif date is not None:
            corrections = [graph.correct_date(words[0], date)]
        else:
            corrections = [graph.correct_order(*words)]
    if json:
        print_json(map(asdict, corrections))
    else:
        print_table(("id", "correction"), [(correction.id, correction.description) for correction in corrections])
