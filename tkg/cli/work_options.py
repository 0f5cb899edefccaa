"""Options of the commands that read sources and run the model."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tkg import records
from tkg.sources import FORMATS

MOST_DEFAULT_WORKERS = 3
"""One process writes the graph, and it keeps up with about this many workers."""


def _text(metavar: str, help: str) -> object:
    return Option(metavar=metavar, help=help)


Sources = Annotated[
    list[str], Argument(metavar="SOURCE...", help="Files, folders, HTTP(S) addresses, or - for standard input.")
]
Published = Annotated[str | None, _text("DATE", "The publication date of items that carry none.")]
Zone = Annotated[str | None, _text("NAME", "The time zone.  [default: the graph's, else Asia/Shanghai]")]
Encoding = Annotated[str | None, _text("NAME", "The sources' encoding, whatever they declare.")]
InputFormat = Annotated[str | None, _text("FORMAT", f"One of {', '.join(FORMATS)}.  [default: by content and name]")]
TextColumn = Annotated[str | None, _text("NAME", "The column or key that holds the text.")]
TitleColumn = Annotated[str | None, _text("NAME", "The one that holds the title.")]
PublishedColumn = Annotated[str | None, _text("NAME", "The one that holds the publication date.")]
IdColumn = Annotated[str | None, _text("NAME", "The one that holds the id.")]
UrlColumn = Annotated[str | None, _text("NAME", "The one that holds the link.")]
PublisherColumn = Annotated[str | None, _text("NAME", "The one that holds the publisher.")]
FullText = Annotated[bool, Option("--full-text", help="Fetch the article when a feed holds only a summary.")]
AllowPrivate = Annotated[
    bool, Option("--allow-private", help="Follow addresses found in feeds to local files and private networks.")
]
Timeout = Annotated[float, _text("SECONDS", "How long a server may stay silent.")]
GivenEvents = Annotated[bool, Option("--given-events", help="Take trigger spans from each item's `events`.")]
Rejects = Annotated[Path | None, _text("FILE", "Append the items that fail to this file, for another try.")]
Dictionary = Annotated[Path | None, _text("FILE", "Your own words and aliases, which the graph then keeps.")]

Model = Annotated[str | None, _text("NAME|DIR", "A shipped model, or a folder that `tkg train` wrote.")]
Reference = Annotated[records.ReferenceMethod, Option(help="What a relative time is counted from.")]
Inference = Annotated[records.Inference, Option(help="How the order is chosen.")]
Without = Annotated[list[str] | None, _text("RULE", "Leave out an ordering rule; may be repeated.")]
Effort = Annotated[int, Option(min=1, metavar="N", help="Multiply the solver's budget for a document.")]

Workers = Annotated[
    int | None,
    Option(min=1, metavar="N", help=f"Worker processes.  [default: one a core, at most {MOST_DEFAULT_WORKERS}]"),
]
Scheduler = Annotated[str | None, _text("ADDRESS", "Use the workers of this Dask scheduler.")]


def worker_count(asked: int | None) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return asked or min(cores, MOST_DEFAULT_WORKERS)
