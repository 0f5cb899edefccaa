"""The commands that ask. Each takes the options that its method of `Graph` takes."""

import inspect
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, fields
from typing import Annotated, Any, Literal

from typer import Argument, Option

from tkg import formats
from tkg.api.graph import Graph, open_graph
from tkg.cli.answers import print_developments, print_events, print_explanation, tell_reading
from tkg.cli.options import Db, Json
from tkg.cli.tables import print_table
from tkg.cli.terminal import counted, print_json, tell
from tkg.errors import UsageError
from tkg.formats.dates import days, period
from tkg.questions.answers import Answer, Listing
from tkg.questions.query import Query, When

Command = Callable[..., None]

X = Annotated[list[str], Argument(metavar="X", help="An event's id, words, or a date.")]
Words = Annotated[list[str], Argument(metavar="WORDS", help="What to look for.")]
Format = Annotated[formats.Format | None, Option(help="Print the answer in this format.")]
Budget = Annotated[
    int | None, Option(metavar="N", help=f"The most characters of --format context.  [default: {formats.BUDGET}]")
]

_LEAST = {"top": 1, "limit": 1, "offset": 0}


def _with_options(command: Command) -> Command:
    """Replace a command's `**options` with the fields of `Query` that the method of its name takes."""
    taken = inspect.signature(getattr(Graph, command.__name__)).parameters
    parameters = list(inspect.signature(command).parameters.values())[:-1]
    for field in fields(Query):
        if field.name in taken:
            flag = "--" + (field.metadata["flag"] or field.name).replace("_", "-")
            option = Option(
                flag, help=field.metadata["help"], metavar=field.metadata["metavar"], min=_LEAST.get(field.name)
            )
            kind: Any = str | None if field.type == When | None else field.type
            parameters.append(taken[field.name].replace(annotation=Annotated[kind, option]))
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command


def _answering(name: str, subject: Any) -> Command:
    """The command for a method that gives an `Answer`. `subject` is the annotation of its argument."""
    method = getattr(Graph, name)

    def command(
        words: Any = None,
        db: Db = None,
        json: Json = False,
        format: Format = None,
        budget: Budget = None,
        **options: Any,
    ) -> None:
        _check_output(json, format, budget)
        with open_graph(db, create=False) as graph:
            answer = method(graph, " ".join(words) if words else None, **options)
        tell_reading(answer)
        if format:
            _print_file(formats.render(answer, format, budget=budget, zone=graph.zone))
        elif json:
            print_json(map(asdict, answer.rows))
        else:
            _print_answer(answer, options)
        _tell_end(answer, options["offset"], None if answer.note else "no events")

    command.__name__, command.__doc__ = name, method.__doc__
    command.__annotations__["words"] = subject
    if name != "timeline":
        command.__defaults__ = (command.__defaults__ or ())[1:]
    return _with_options(command)


timeline = _answering(
    "timeline", Annotated[list[str] | None, Argument(metavar="[WORDS]", help="A story, a subject or a name.")]
)
before = _answering("before", X)
after = _answering("after", X)
during = _answering("during", X)
ask = _answering("ask", Annotated[list[str], Argument(metavar="QUESTION", help="Such as 地震之前发生了什么.")])
find = _answering("find", Words)


@_with_options
def why(
    a: Annotated[str, Argument(metavar="A", help="An event's id, or words.")],
    b: Annotated[str, Argument(metavar="B", help="Another.")],
    db: Db = None,
    json: Json = False,
    **options: Any,
) -> None:
    """The chain of evidence for the order of two events."""
    with open_graph(db, create=False) as graph:
        explanation = graph.why(a, b, **options)
    if json:
        print_json([asdict(explanation)])
    else:
        print_explanation(explanation)


@_with_options
def search(words: Words, db: Db = None, json: Json = False, **options: Any) -> None:
    """The articles about some words, the best match first."""
    with open_graph(db, create=False) as graph:
        hits = graph.search(" ".join(words), **options)
    rows = ((_stamp(hit.published), hit.publisher, hit.document, hit.title or hit.snippet) for hit in hits.rows)
    _print_listing(hits, json, ("published", "publisher", "id", "title"), rows)
    _tell_end(hits, options["offset"], "no articles")


@_with_options
def stories(
    words: Annotated[list[str] | None, Argument(metavar="[WORDS]", help="What to look for.")] = None,
    db: Db = None,
    json: Json = False,
    **options: Any,
) -> None:
    """The stories about some words, or else the most reported ones."""
    with open_graph(db, create=False) as graph:
        found = graph.stories(" ".join(words) if words else None, **options)
    rows = ((days(story.earliest, story.latest), story.articles, story.id, story.title) for story in found.rows)
    _print_listing(found, json, ("when", "articles", "id", "title"), rows)
    _tell_end(found, options["offset"], "no stories")


@_with_options
def reports(
    id: Annotated[str, Argument(metavar="ID", help="The id of an event, or of its cluster.")],
    db: Db = None,
    json: Json = False,
    **options: Any,
) -> None:
    """Every report of an event, in order of publication."""
    with open_graph(db, create=False) as graph:
        found = graph.reports(id, **options)
    rows = ((_stamp(r.published), r.publisher, period(r.earliest, r.latest), r.id, r.sentence) for r in found.rows)
    _print_listing(found, json, ("published", "publisher", "when", "id", "sentence"), rows)
    _tell_end(found, options["offset"], "no reports")


@_with_options
def changes(
    cursor: Annotated[
        str | None, Argument(metavar="[CURSOR]", help="From an earlier call, or 0 for the beginning.")
    ] = None,
    db: Db = None,
    json: Json = False,
    format: Annotated[Literal["atom", "context"] | None, Option(help="Print the changes in this format.")] = None,
    budget: Budget = None,
    **options: Any,
) -> None:
    """The events that are new or changed since a cursor; with none, the latest."""
    _check_output(json, format, budget)
    with open_graph(db, create=False) as graph:
        changed = graph.changes(cursor, **options)
    if format == "atom":
        title, id = (changed.story.title, changed.story.id) if changed.story else ("tkg", "changes")
        _print_file(formats.atom(changed.rows, title=title, id=id, zone=graph.zone))
    elif format:
        _print_file(formats.context(changed, budget))
    elif json:
        print_json(asdict(row) | {"cursor": changed.cursor} for row in changed.rows)
    else:
        print_developments(changed.rows)
    tell(f"cursor: {changed.cursor}" + (" (there is more)" if changed.more else ""))


def _check_output(json: bool, format: str | None, budget: int | None) -> None:
    if json and format:
        raise UsageError(f"give --json or --format {format}, not both")
    if budget is not None and format != "context":
        raise UsageError("--budget goes with --format context")


def _print_file(text: str) -> None:
    """As bytes, so that no platform translates the line ends that a format prescribes."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())


def _print_answer(answer: Answer, options: dict[str, Any]) -> None:
    if options.get("detail") or options["document"]:
        print_events(answer.rows, reasons=answer.kind != "timeline")
    else:
        timed = answer.kind in ("when", "first", "last", "order", "gap")
        print_developments(answer.rows, timed=timed, matches=answer.kind == "search")
    if answer.days is not None:
        print(f"{counted(answer.days, 'day')} apart")


def _print_listing(listing: Listing[Any], json: bool, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    if json:
        print_json(map(asdict, listing.rows))
    else:
        print_table(header, list(rows), prose=1)


def _tell_end(page: Answer | Listing[Any], offset: int, if_empty: str | None) -> None:
    if page.more:
        tell(f"there is more: --offset {offset + len(page.rows)}")
    elif not page.rows and if_empty:
        tell(if_empty)


def _stamp(published: str | None) -> str:
    return (published or "?").replace("T", " ")[: len("2008-05-12 14:28")]
