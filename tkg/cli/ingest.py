"""`tkg ingest`, `resolve`, `reanalyze` and `relink`."""

import re
from dataclasses import replace
from typing import Annotated

import typer

from tkg.api.graph import open_graph
from tkg.cli import work_options as take
from tkg.cli.options import Db, Json, Wait
from tkg.cli.progress import progress_bar
from tkg.cli.signals import RejectLog, finish, stop_on_signal, use_one_thread_each
from tkg.errors import UsageError
from tkg.ingestion.inputs import locations
from tkg.ingestion.run_stats import Counts
from tkg.settings import Settings
from tkg.sources import SourceOptions
from tkg.sources.dates import DEFAULT_ZONE

SECONDS_IN = {"s": 1, "m": 60, "h": 3600, "d": 86_400}
LONGEST_INTERVAL = 366 * SECONDS_IN["d"]

Ids = Annotated[list[str] | None, typer.Argument(metavar="DOC...", help="Document ids.", show_default=False)]
All = Annotated[bool, typer.Option("--all", help="Every document in the graph.")]


def ingest(
    sources: take.Sources,
    db: Db = None,
    json: Json = False,
    published: take.Published = None,
    zone: take.Zone = None,
    every: Annotated[
        str | None, typer.Option(metavar="INTERVAL", help="Keep going, and look again after 30s, 10m, 1h30m…")
    ] = None,
    no_resolve: Annotated[bool, typer.Option("--no-resolve", help="Leave the ordering to `tkg resolve`.")] = False,
    dictionary: take.Dictionary = None,
    workers: take.Workers = None,
    scheduler: take.Scheduler = None,
    rejects: take.Rejects = None,
    wait: Wait = 60,
    given_events: take.GivenEvents = False,
    model: take.Model = None,
    reference: take.Reference = "dynamic",
    inference: take.Inference = "full",
    without: take.Without = None,
    effort: take.Effort = 1,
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
    """Analyse, resolve and store what is new or revised."""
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
    seconds = None if every is None else _seconds(every)
    rejected = RejectLog(rejects, sources)
    located = sources if every is None else locations(sources)
    with (
        stop_on_signal() as stop,
        open_graph(db, zone=zone, wait=wait) as graph,
        progress_bar("ingesting", wanted=every is None) as progress,
    ):
        counts = graph.ingest(
            located,
            options=replace(options, zone=graph.zone, published=published),
            settings=settings,
            resolve=not no_resolve,
            every=seconds,
            dictionary=dictionary,
            workers=take.worker_count(workers),
            scheduler=scheduler,
            stop=stop,
            on_reject=rejected,
            on_progress=progress,
        )
    shown = {name: getattr(counts, name) for name in ("new", "revised", "unchanged", "failed")}
    # A signal is how polling is meant to end, and every failure was reported in its round.
    finish(shown, counts if every is None else Counts(), json)


def resolve(
    ids: Ids = None,
    all: All = False,
    db: Db = None,
    json: Json = False,
    inference: take.Inference = "full",
    without: take.Without = None,
    effort: take.Effort = 1,
    workers: take.Workers = None,
    scheduler: take.Scheduler = None,
    wait: Wait = 60,
) -> None:
    """Order pending documents from their stored candidates."""
    use_one_thread_each()
    _refuse_both(ids, all)
    settings = Settings(inference=inference, without=tuple(without or ()), effort=effort)
    with stop_on_signal() as stop, open_graph(db, create=False, wait=wait) as graph, progress_bar("resolving") as bar:
        counts = graph.resolve(
            ids or None,
            all=all,
            settings=settings,
            workers=take.worker_count(workers),
            scheduler=scheduler,
            stop=stop,
            on_progress=bar,
        )
    finish({"resolved": counts.revised, "failed": counts.failed}, counts, json)


def reanalyze(
    ids: Ids = None,
    all: All = False,
    db: Db = None,
    json: Json = False,
    model: take.Model = None,
    reference: take.Reference = "dynamic",
    inference: take.Inference = "full",
    without: take.Without = None,
    effort: take.Effort = 1,
    workers: take.Workers = None,
    scheduler: take.Scheduler = None,
    wait: Wait = 60,
) -> None:
    """Analyse again what another model read, keeping corrections."""
    use_one_thread_each()
    _refuse_both(ids, all)
    settings = Settings(model, reference, inference, tuple(without or ()), effort)
    with stop_on_signal() as stop, open_graph(db, create=False, wait=wait) as graph, progress_bar("analysing") as bar:
        counts = graph.reanalyze(
            ids or None,
            all=all,
            settings=settings,
            workers=take.worker_count(workers),
            scheduler=scheduler,
            stop=stop,
            on_progress=bar,
        )
    finish({"reanalyzed": counts.revised, "failed": counts.failed}, counts, json)


def relink(dictionary: take.Dictionary = None, db: Db = None, json: Json = False, wait: Wait = 60) -> None:
    """Derive clusters, stories and entities anew, keeping corrections."""
    use_one_thread_each()
    with stop_on_signal() as stop, open_graph(db, create=False, wait=wait) as graph, progress_bar("linking") as bar:
        linked = graph.relink(dictionary=dictionary, stop=stop, on_progress=bar)
    finish({"linked": linked}, Counts(stopped=stop.is_set()), json)


def _refuse_both(ids: list[str] | None, all: bool) -> None:
    if ids and all:
        raise UsageError("name documents or give --all, not both")


def _seconds(interval: str) -> float:
    part = r"(\d+(?:\.\d+)?)([smhd]|$)"
    text = interval.strip().lower()
    parts = re.findall(part, text) if re.fullmatch(f"(?:{part})+", text) else []
    seconds = sum(float(number) * SECONDS_IN[unit or "s"] for number, unit in parts)
    if not 0 < seconds <= LONGEST_INTERVAL:
        raise UsageError(f"--every takes an interval of up to a year, such as 30s, 10m or 1h30m, not {interval!r}")
    return seconds
