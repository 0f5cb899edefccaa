"""A graph, as programs use it. Methods import what they need, so that a question loads no model and no solver."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, Self, TextIO

from tkg.api.arguments import guarded, is_text
from tkg.api.questions import Questions
from tkg.errors import NotFoundError, UsageError
from tkg.graph import Transaction, connect, documents

if TYPE_CHECKING:
    import threading

    from tkg.graph.backup import Export
    from tkg.graph.check import Problem
    from tkg.ingestion.executor import OrderedExecutor
    from tkg.ingestion.inputs import Sources
    from tkg.ingestion.run_stats import Counts, OnProgress, OnReject
    from tkg.records import Analysis
    from tkg.settings import Settings
    from tkg.sources import SourceOptions

DEFAULT_DB = "tkg.db"

Path = str | os.PathLike[str]
ExportFormat = Literal["jsonl", "csv", "graphml", "corpus"]


@guarded
def open_graph(db: Path | None = None, *, create: bool = True, zone: str | None = None, wait: float = 60) -> Graph:
    """Open the graph at a path or a `bolt://` or `neo4j://` address; by default `$TKG_DB`, else `tkg.db`.

    `zone` is the time zone of a new graph; one that exists must have it. A write waits up to `wait` seconds for
    another writer.
    """
    if zone is not None:
        from tkg.sources.dates import zone_named

        zone_named(zone)
    address = db if db is not None else os.environ.get("TKG_DB") or DEFAULT_DB
    return Graph(connect(address, create=create, zone=zone, wait=wait))


class Graph(Questions):
    """It may stay open and be shared by threads, and it sees what other processes write."""

    @property
    def zone(self) -> str:
        """The time zone of every date in the graph."""
        return self._database.zone

    @guarded
    def ingest(
        self,
        sources: Sources,
        *,
        options: SourceOptions | None = None,
        settings: Settings | None = None,
        resolve: bool = True,
        every: float | None = None,
        workers: int = 1,
        scheduler: str | None = None,
        stop: threading.Event | None = None,
        on_reject: OnReject | None = None,
        on_progress: OnProgress | None = None,
    ) -> Counts:
        """Analyse and store what is new or revised. With `every`, look again that many seconds later, until `stop`."""
        from tkg.ingestion.ingest import ingest, poll
        from tkg.ingestion.inputs import locations, stream
        from tkg.ingestion.run_stats import RunStats
        from tkg.sources import Poller, SourceOptions

        options = options or SourceOptions(zone=self.zone)
        if options.zone != self.zone:
            raise UsageError(f"the graph keeps its times in the zone {self.zone}, not {options.zone}")
        if every is not None and not every > 0:
            raise UsageError("the time between rounds must be more than 0 seconds")
        stats = RunStats(on_reject, on_progress)
        with _executor(settings, workers, scheduler, stop, stats.counts, resolve) as executor:
            if every is None:
                ingest(self._database, stream(sources, options, executor.stop), executor, stats)
            else:
                new_poller = partial(Poller, locations(sources), options, executor.stop, patience=every)
                poll(self._database, new_poller, every, executor, stats)
        return stats.counts

    @guarded
    def resolve(
        self,
        ids: str | Iterable[str] | None = None,
        *,
        all: bool = False,
        settings: Settings | None = None,
        workers: int = 1,
        scheduler: str | None = None,
        stop: threading.Event | None = None,
        on_progress: OnProgress | None = None,
    ) -> Counts:
        """Order documents from their stored candidates: those named, else `all`, else those that wait for it."""
        from tkg.ingestion.run_stats import RunStats
        from tkg.ingestion.stored import rework

        stats = RunStats(on_progress=on_progress)
        with _executor(settings, workers, scheduler, stop, stats.counts) as executor:
            rework(self._database, self._chosen(ids, pending=not all), executor, stats, from_text=False)
        return stats.counts

    @guarded
    def reanalyze(
        self,
        ids: str | Iterable[str] | None = None,
        *,
        all: bool = False,
        settings: Settings | None = None,
        workers: int = 1,
        scheduler: str | None = None,
        stop: threading.Event | None = None,
        on_progress: OnProgress | None = None,
    ) -> Counts:
        """Analyse stored texts again, keeping corrections: those named, else `all`, else those another model read."""
        from tkg.ingestion.run_stats import RunStats
        from tkg.ingestion.stored import rework

        stats = RunStats(on_progress=on_progress)
        with _executor(settings, workers, scheduler, stop, stats.counts) as executor:
            model = executor.model_name() if ids is None and not all else None
            rework(self._database, self._chosen(ids, other_than_model=model), executor, stats, from_text=True)
        return stats.counts

    @guarded
    def document(self, id: str) -> Analysis:
        with self._database.reading(snapshot=True) as tx:
            return documents.load_one(tx, id)

    @guarded
    def delete(self, ids: str | Iterable[str]) -> None:
        """Remove documents with all that came from them. Unknown ids are raised once the others are gone."""
        from tkg.questions.indexing import unindex_documents

        def remove(tx: Transaction) -> set[str]:
            removed = documents.delete(tx, wanted)
            unindex_documents(tx, removed)
            return set(removed)

        wanted = _listed(ids)
        deleted = self._database.write(remove)
        if unknown := [id for id in wanted if id not in deleted]:
            others = f"; the other {len(deleted)} were deleted" if deleted else ""
            raise NotFoundError(f"no document has the id {', '.join(unknown)}{others}")

    def stats(self) -> dict[str, Any]:
        from tkg.graph.stats import stats

        return stats(self._database)

    def check(self) -> list[Problem]:
        """What is incomplete or inconsistent; nothing in a sound graph."""
        from tkg.graph.check import check
        from tkg.ordering import problems

        return list(check(self._database, problems))

    @guarded
    def cypher(self, query: str, parameters: Mapping[str, Any] | None = None) -> list[dict[str, Any]]:
        """Run a read-only query. It can read local files, so never pass one on from the network."""
        return self._database.cypher(query, parameters)

    @guarded
    def export(self, target: Path | TextIO, format: ExportFormat = "jsonl") -> None:
        """Write the graph out. `restore` reads `jsonl`; `csv` fills a folder; `corpus` is what `tkg train` reads."""
        from tkg.api.export import export

        if isinstance(target, str | os.PathLike) and os.path.realpath(target) == os.path.realpath(self._database.name):
            raise UsageError(f"{target} is the database itself; export to another file")
        export(self._database, target, format)

    @guarded
    def restore(
        self,
        source: Path | TextIO | Export,
        *,
        stop: threading.Event | None = None,
        on_progress: OnProgress | None = None,
    ) -> Counts:
        """Store the documents of an export as they are, in place of any with the same ids."""
        from tkg.graph.backup import Export, read_export
        from tkg.ingestion.run_stats import RunStats
        from tkg.ingestion.stored import restore

        stats = RunStats(on_progress=on_progress)
        restore(self._database, source if isinstance(source, Export) else read_export(source), stats, stop)
        return stats.counts

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _chosen(self, ids: str | Iterable[str] | None, **conditions: Any) -> list[str]:
        if ids is not None:
            return _listed(ids)
        with self._database.reading() as tx:
            return documents.ids(tx, **conditions)


def _listed(ids: str | Iterable[str]) -> list[str]:
    listed = [ids] if isinstance(ids, str) else list(ids)
    for id in listed:
        if not is_text(id):
            raise UsageError(f"an id must be a string of valid Unicode, not {id!r:.60}")
    return list(dict.fromkeys(listed))


@contextmanager
def _executor(
    settings: Settings | None,
    workers: int,
    scheduler: str | None,
    stop: threading.Event | None,
    counts: Counts,
    resolve: bool = True,
) -> Iterator[OrderedExecutor]:
    from tkg.ingestion.executor import OrderedExecutor
    from tkg.ingestion.workers import start_workers
    from tkg.settings import Settings

    with start_workers(workers, scheduler) as pool:
        executor = OrderedExecutor(pool, settings or Settings(), stop=stop, resolve=resolve)
        yield executor
        counts.stopped = executor.stop.is_set()
