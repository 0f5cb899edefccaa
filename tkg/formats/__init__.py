"""Answers as other tools and readers take them. News text stays text in every format."""

from typing import Literal, get_args

from tkg.errors import UsageError
from tkg.formats.atom_feed import atom
from tkg.formats.calendar import ics
from tkg.formats.markdown_list import markdown
from tkg.formats.prompt import BUDGET, context
from tkg.formats.spreadsheet import csv
from tkg.formats.timeline_js import timelinejs
from tkg.graph.schema import DEFAULT_ZONE
from tkg.questions.answers import Answer

__all__ = ["BUDGET", "FORMATS", "MEDIA_TYPES", "Format", "atom", "context", "render"]

Format = Literal["markdown", "csv", "timelinejs", "ics", "context"]
FORMATS: tuple[Format, ...] = get_args(Format)

MEDIA_TYPES = {
    "markdown": "text/markdown; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
    "timelinejs": "application/json",
    "ics": "text/calendar; charset=utf-8",
    "context": "text/plain; charset=utf-8",
    "atom": "application/atom+xml; charset=utf-8",
}


def render(
    answer: Answer, format: Format, *, title: str | None = None, budget: int | None = None, zone: str = DEFAULT_ZONE
) -> str:
    """An answer as the text of a file. Write it with `newline=""`, since CSV and iCalendar end their lines in CRLF.

    `title` is by default that of the answer's story or entity. `budget` is the most characters of `context`, and
    `zone` is the graph's.
    """
    if budget is not None and format != "context":
        raise UsageError("a budget goes with the format context")
    title = title or answer.entity or (answer.stories[0].title if answer.stories else None)
    match format:
        case "markdown":
            return markdown(answer, title)
        case "csv":
            return csv(answer.rows)
        case "timelinejs":
            return timelinejs(answer.rows, title)
        case "ics":
            return ics(answer.rows, title, zone)
        case "context":
            return context(answer, budget)
    raise UsageError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")
