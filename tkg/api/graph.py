"""A graph, as programs use it. Methods import what they need, so that a question loads no model and no solver."""

from __future__ import annotations

import logging
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

import tkg
from tkg.api.arguments import File, Ids, Location, News, Seconds, Takes, guarded, is_file, is_text
from tkg.api.corrections import Corrections
from tkg.api.questions import Questions
from tkg.errors import BusyError, DatabaseError, InputError, NotFoundError, UsageError
from tkg.graph import Database, Transaction, connect, documents, link_queue
from tkg.graph.database import QUERY_SECONDS
from tkg.graph.schema import FORMAT
from tkg.linking.record import LINKER, read_record

if TYPE_CHECKING:
    from tkg.graph.check import Problem
    from tkg.ingestion.executor import OrderedExecutor
    from tkg.ingestion.run_stats import Counts
    from tkg.records import Analysis

DEFAULT_DB = "tkg.db"

ExportFormat = Literal["jsonl", "csv", "graphml", "corpus"]
OnReject = Callable[[Any], None]
OnProgress = Callable[[int, int | None], None]
Backup = Annotated[Any, Takes("a path or a text stream", lambda value: is_file(value) or hasattr(value, "analyses"))]

log = logging.getLogger(__name__)


@guarded
def open_graph(
    db: Location | None = None, *, create: bool = True, zone: str | None = None, wait: Seconds = 60
) -> Graph:
    """Open the graph at a path or a `bolt://` or `neo4j://` address; by default `$TKG_DB`, else `tkg.db`.

    `zone` is the time zone of a new graph; one that exists must have it. A write waits up to `wait` seconds for
    another writer. A graph of an older format is upgraded first.
    """
    if zone is not None:
        from tkg.sources.dates import zone_named

        zone_named(zone)
    address = db if db is not None else os.environ.get("TKG_DB") or DEFAULT_DB
    database = connect(address, create=create, zone=zone, wait=wait)
    try:
        _finish_earlier_work(database)
    except BaseException:
        database.close()
        raise
    return Graph(database)


class Graph(Corrections, Questions):
    """It may stay open and be shared by threads, and it sees what other processes write."""

    @property
    def zone(self) -> str:
        """The time zone of every date in the graph."""
        return self._database.zone

    @guarded
    def ingest(
        self,
        sources: News,
        *,
        options: tkg.SourceOptions | None = None,
        settings: tkg.Settings | None = None,
        resolve: bool = True,
        every: Seconds | None = None,
        dictionary: Location | None = None,
        workers: int = 1,
        scheduler: str | None = None,
        stop: threading.Event | None = None,
        on_reject: OnReject | None = None,
        on_progress: OnProgress | None = None,
    ) -> Counts:
        """Analyse and store what is new or revised. With `every`, look again that many seconds later, until `stop`.

        `dictionary` is a file of the user's words and aliases. The graph keeps it, and is linked again if it changes.
        """
        from tkg.ingestion.ingest import ingest, poll
        from tkg.ingestion.inputs import locations, stream
        from tkg.ingestion.relink import use_dictionary
        from tkg.ingestion.run_stats import RunStats
        from tkg.sources import Poller, SourceOptions

        options = options or SourceOptions(zone=self.zone)
        if options.zone != self.zone:
            raise UsageError(f"the graph keeps its times in the zone {self.zone}, not {options.zone}")
        if every is not None and not every > 0:
            raise UsageError("the time between rounds must be more than 0 seconds")
        if dictionary is not None:
            use_dictionary(self._database, _read_dictionary(dictionary))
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
        ids: Ids | None = None,
        *,
        all: bool = False,
        settings: tkg.Settings | None = None,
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
        ids: Ids | None = None,
        *,
        all: bool = False,
        settings: tkg.Settings | None = None,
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
    def relink(
        self,
        *,
        dictionary: Location | None = None,
        stop: threading.Event | None = None,
        on_progress: OnProgress | None = None,
    ) -> int:
        """Derive all clusters, stories and entities anew, from the stored analyses in order of date.

        Returns the number of documents that were linked. Corrections are kept. `dictionary` replaces the graph's own.
        """
        from tkg.ingestion.relink import begin_relink, finish_linking

        begin_relink(self._database, None if dictionary is None else _read_dictionary(dictionary))
        return finish_linking(self._database, on_progress=on_progress, stop=stop)

    @guarded
    def document(self, id: str) -> Analysis:
        with self._database.reading() as tx:
            return documents.load_one(tx, id)

    @guarded
    def delete(self, ids: Ids) -> None:
        """Remove documents with all that came from them. Unknown ids are raised once the others are gone."""
        from tkg import corrections, linking

        def remove(tx: Transaction) -> set[str]:
            linker = linking.Linker()
            linker.unlink(tx, list(documents.states(tx, wanted)))
            removed = documents.delete(tx, wanted)
            return {*removed, *corrections.forget(tx, linker, wanted)}

        wanted = _listed(ids)
        deleted = self._database.write(remove)
        if unknown := [id for id in wanted if id not in deleted]:
            others = f"; the other {len(deleted)} were deleted" if deleted else ""
            raise NotFoundError(f"no document has the id {', '.join(unknown)}{others}")

    def stats(self) -> dict[str, Any]:
        from tkg.graph.stats import stats

        return stats(self._database)

    def check(self) -> list[Problem]:
        """What is incomplete or inconsistent; nothing in a sound graph. Unfinished linking is finished first."""
        from tkg import linking, ordering
        from tkg.graph.check import check
        from tkg.ingestion.relink import finish_linking

        finish_linking(self._database)
        found = list(check(self._database, ordering.problems))
        if linked := list(linking.problems(self._database)):
            # Another process may have been between storing a batch and linking it.
            finish_linking(self._database)
            suspects = set(linked)
            linked = [problem for problem in linking.problems(self._database) if problem in suspects]
        return found + linked

    @guarded
    def cypher(
        self, query: str, parameters: Mapping[str, Any] | None = None, *, timeout: Seconds = QUERY_SECONDS
    ) -> list[dict[str, Any]]:
        """Run a read-only query for at most `timeout` seconds. Never pass one on from the network."""
        if not timeout:
            raise UsageError("timeout must be more than 0 seconds")
        return self._database.cypher(query, parameters, timeout)

    @guarded
    def export(self, target: File, format: ExportFormat = "jsonl") -> None:
        """Write the graph out. `restore` reads `jsonl`; `csv` fills a folder; `corpus` is what `tkg train` reads."""
        from tkg.api.export import export

        if isinstance(target, str | os.PathLike) and os.path.realpath(target) == os.path.realpath(self._database.name):
            raise UsageError(f"{target} is the database itself; export to another file")
        export(self._database, target, format)

    @guarded
    def restore(
        self,
        source: Backup,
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


def _finish_earlier_work(database: Database) -> None:
    """Upgrade an older format or older links, and link the batch that a writer stored just before it was killed."""
    if database.format == FORMAT:
        with database.reading() as tx:
            upgrading, must_clear = tx.rows("graph/unfinished")[0]
            waiting, interrupted = link_queue.first(tx, 1)
            linker = read_record(tx).linker
    if database.format < FORMAT or upgrading:
        from tkg.ingestion.upgrade import upgrade

        upgrade(database)
    elif linker != LINKER:
        from tkg.ingestion.upgrade import upgrade_links

        upgrade_links(database)
    elif interrupted:
        try:
            # A writer that is alive holds the lock until its batch is linked.
            database.write(lambda tx: None, wait=0)
            from tkg.ingestion.relink import finish_linking

            finish_linking(database, wait=0)
        except BusyError:
            pass
        except DatabaseError as error:
            log.warning("the last batch is stored but not linked yet: %s", error)
    elif waiting or must_clear:
        log.warning(
            "an import or a relink is unfinished, so answers may lack articles; if it has ended, run `tkg check`"
        )


def _read_dictionary(path: str | os.PathLike[str]) -> str:
    from tkg.sources.decoding import encoding_of
    from tkg.zh.dictionary import load_dictionary

    try:
        data = Path(path).read_bytes()
        text = data.decode(encoding_of(data, None, [])).removeprefix("\ufeff")
        load_dictionary(text)
    except OSError as error:
        raise InputError(f"cannot read the dictionary {path}: {error.strerror}") from error
    except (InputError, UnicodeError) as error:
        raise InputError(f"{path}: {error}") from error
    return text


def _listed(ids: str | Iterable[str]) -> list[str]:
    listed = [ids] if isinstance(ids, str) else list(ids)
    for id in listed:
        if not is_text(id):
            raise UsageError(f"an id must be a string of valid Unicode, not {id!r:.60}")
    return list(dict.fromkeys(listed))


@contextmanager
def _executor(
    settings: tkg.Settings | None,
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
