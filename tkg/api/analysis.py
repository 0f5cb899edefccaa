"""Analysis without a database."""

import threading
from collections.abc import Generator, Iterator
from contextlib import closing
from datetime import date
from functools import partial

from tkg.api.arguments import News, guarded
from tkg.ingestion.executor import OrderedExecutor
from tkg.ingestion.inputs import checked, stream
from tkg.ingestion.jobs import Job
from tkg.ingestion.run_stats import OnReject, RunStats
from tkg.ingestion.tasks import Failure, analysis_alone, process
from tkg.ingestion.workers import start_workers
from tkg.records import Analysis, Document
from tkg.settings import Settings
from tkg.sources import Reject, SourceOptions, parse_published
from tkg.sources.dates import DEFAULT_ZONE


@guarded
def analyze(
    text: str | Document,
    published: str | date | None = None,
    *,
    id: str | None = None,
    title: str | None = None,
    zone: str = DEFAULT_ZONE,
    settings: Settings | None = None,
) -> Analysis:
    """The times, the events and their order in one text. The model is loaded on the first call, and kept."""
    options = SourceOptions(zone=zone, published=None if published is None else parse_published(published, zone))
    document = checked(text if isinstance(text, Document) else {"id": id, "title": title, "text": text}, options)
    RunStats().check_date(document)
    return process(document, settings or Settings())


@guarded
def analyze_all(
    sources: News,
    *,
    options: SourceOptions | None = None,
    settings: Settings | None = None,
    workers: int = 1,
    on_reject: OnReject | None = None,
) -> Generator[Analysis, None, None]:
    """Analyse every document of the sources, in their order. One that fails goes to `on_reject`, or to the log."""
    stats, stop = RunStats(on_reject), threading.Event()
    items = stream(sources, options or SourceOptions(), stop)
    with start_workers(workers) as pool:
        executor = OrderedExecutor(pool, settings or Settings(), stop=stop)
        with closing(executor.through(items, partial(_choose, stats), analysis_alone)) as ticks:
            for finished in ticks:
                for job, result in finished:
                    if isinstance(result, Failure):
                        stats.fail(job, result.reason)
                    else:
                        yield result
    stats.sum_up_dates()


def _choose(stats: RunStats, items: list[Job | Reject]) -> Iterator[Job]:
    for item in items:
        if isinstance(item, Reject):
            stats.reject(item)
        else:
            stats.check_date(item.document)
            yield item
