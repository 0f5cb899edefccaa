"""What each stage of an ingest costs, in the CPU time of one process."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from threadpoolctl import threadpool_limits

from tkg import linking, pipeline
from tkg.garbage_collection import collect_rarely
from tkg.graph import connect
from tkg.ingestion.batches import BatchStore
from tkg.ingestion.jobs import Job
from tkg.ingestion.tasks import prepare_for_writing
from tkg.records import Document

WARM_UP = 10


class Clock:
    def __init__(self) -> None:
        self.seconds: Counter[str] = Counter()

    def timed(self, stage: str, function: Callable[..., Any]) -> Callable[..., Any]:
        """Time spent in a stage within this one counts only there."""

        def call(*arguments: Any, **named: Any) -> Any:
            start, inner = time.process_time(), self.seconds.total()
            result = function(*arguments, **named)
            self.seconds[stage] += time.process_time() - start - (self.seconds.total() - inner)
            return result

        return call


def stage_seconds(articles: Sequence[Document], db: Path, model: str | None) -> Counter[str]:
    """With the collector's pace and the one thread that a worker has, and without start-up."""
    collect_rarely()
    clock, analyzer = Clock(), pipeline.Analyzer(model)
    for article in articles[:WARM_UP]:
        prepare_for_writing(None, article, analyzer.analyze(article))
    read = clock.timed("events and candidates", analyzer.read)
    resolve = clock.timed("rules, solver and dates", analyzer.resolve)
    prepare = clock.timed("rows and features for linking", partial(prepare_for_writing, None))
    with ExitStack() as held:
        held.enter_context(threadpool_limits(1))
        held.enter_context(patch.object(pipeline, "find_times", clock.timed("times", pipeline.find_times)))
        held.enter_context(patch.object(linking.Linker, "link", clock.timed("linking", linking.Linker.link)))
        batch = [(Job(article, article.id, "new"), prepare(article, resolve(read(article)))) for article in articles]
        clock.timed("storing", BatchStore(held.enter_context(connect(db, create=True))).write_in_bulk)(batch)
    return clock.seconds
