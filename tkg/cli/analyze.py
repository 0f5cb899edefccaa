"""`tkg analyze`."""

import sys
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, islice
from typing import Annotated, Literal

import typer

from tkg.api.analysis import analyze_all
from tkg.cli import work_options as take
from tkg.cli.progress import progress_bar
from tkg.cli.signals import RejectLog, use_one_thread_each
from tkg.cli.terminal import json_line
from tkg.errors import UsageError
from tkg.output import to_json
from tkg.records import Analysis
from tkg.settings import Settings
from tkg.sources import SourceOptions
from tkg.sources.dates import DEFAULT_ZONE


def analyze(
    sources: take.Sources,
    format: Annotated[Literal["json", "timeml"], typer.Option(help="What to print.")] = "json",
    json: Annotated[bool, typer.Option("--json", help="The same as --format json.")] = False,
    published: take.Published = None,
    zone: take.Zone = None,
    given_events: take.GivenEvents = False,
    model: take.Model = None,
    reference: take.Reference = "dynamic",
    inference: take.Inference = "full",
    without: take.Without = None,
    effort: take.Effort = 1,
    workers: take.Workers = None,
    rejects: take.Rejects = None,
    encoding: take.Encoding = None,
    input_format: take.InputFormat = None,
    text_column: take.TextColumn = None,
    title_column: take.TitleColumn = None,
    published_column: take.PublishedColumn = None,
    id_column: take.IdColumn = None,
    url_column: take.UrlColumn = None,
    publisher_column: take.PublisherColumn = None,
    full_text: take.FullText = False,
    allow_private: take.AllowPrivate = False,
    timeout: take.Timeout = 30,
) -> None:
    """Print times, events and their order, with no database."""
    if json and format != "json":
        raise UsageError(f"give --json or --format {format}, not both")
    use_one_thread_each()
    options = SourceOptions(
        zone=zone or DEFAULT_ZONE,
        published=published,
        given_events=given_events,
        encoding=encoding,
        format=input_format,
        text_column=text_column,
        title_column=title_column,
        published_column=published_column,
        id_column=id_column,
        url_column=url_column,
        publisher_column=publisher_column,
        full_text=full_text,
        allow_private=allow_private,
        timeout=timeout,
    )
    settings = Settings(model, reference, inference, tuple(without or ()), effort)
    rejected = RejectLog(rejects, sources)
    analyses = analyze_all(
        sources, options=options, settings=settings, workers=take.worker_count(workers), on_reject=rejected
    )
    with closing(analyses), progress_bar("analysing", wanted=not sys.stdout.isatty()) as progress:
        for done, text in enumerate(_as_timeml(analyses) if format == "timeml" else _as_json(analyses), 1):
            print(text, flush=True)
            progress(done, None)
    raise typer.Exit(1 if rejected.count else 0)


def _as_json(analyses: Iterator[Analysis]) -> Iterator[str]:
    return (json_line(to_json(analysis)) for analysis in analyses)


def _as_timeml(analyses: Iterator[Analysis]) -> Iterator[str]:
    """One well-formed XML file: several documents get a root element around them."""
    from tkg.timeml import to_timeml

    documents = map(to_timeml, analyses)
    first = list(islice(documents, 2))
    yield from first if len(first) < 2 else chain(["<TimeMLCorpus>"], first, documents, ["</TimeMLCorpus>"])
