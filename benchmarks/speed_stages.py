"""What each stage of an ingest costs, in the CPU time of one process."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from threadpoolctl import threadpool_limits

from tkg import ordering
from tkg.garbage_collection import collect_rarely
from tkg.graph import Transaction, connect, documents
from tkg.ingestion.writer import BATCH_DOCUMENTS
from tkg.pipeline import Analyzer
from tkg.questions.indexing import index_documents
from tkg.records import Analysis, Document
from tkg.sources import read
from tkg.times import anchor_on_events, find_times


class Clock:
    def __init__(self) -> None:
        self.seconds: Counter[str] = Counter()

    @contextmanager
    def __call__(self, stage: str) -> Iterator[None]:
        """Time spent in a stage within this one counts only there."""
        start, inner = time.process_time(), self.seconds.total()
        yield
        self.seconds[stage] += time.process_time() - start - (self.seconds.total() - inner)


def stage_seconds(news: Path, db: Path, model: str | None) -> Counter[str]:
    """With the collector's pace and the one thread that a worker has."""
    collect_rarely()
    clock, analyzer = Clock(), Analyzer(model)
    with clock("reading the source"):
        items = [item for item in read(news) if isinstance(item, Document)]
    with clock("start-up: the model, the solver and 10 documents"):
        for item in items[:10]:
            analyzer.analyze(item)
    with threadpool_limits(1):
        analyses = [_analyze(item, analyzer, clock) for item in items]
    with connect(db, create=True) as database:
        for start in range(0, len(analyses), BATCH_DOCUMENTS):
            with clock("storing"):
                database.write(partial(_store, analyses[start : start + BATCH_DOCUMENTS], clock))
    return clock.seconds


def _analyze(document: Document, analyzer: Analyzer, clock: Clock) -> Analysis:
    model = analyzer.model
    with clock("times"):
        times = find_times(document.text, document.published, classifier=model.references)
    with clock("events and candidates"):
        events, candidates = model.reader.read(document, times)
    with clock("times"):
        times = anchor_on_events(document, times, events)
    with clock("rules"):
        analysis = Analysis(document, tuple(times), tuple(events), tuple(candidates), model.name)
        analysis = ordering.attach_evidence(analysis, model.rules)
    with clock("solver"):
        return analyzer.resolve(analysis)


def _store(batch: Sequence[Analysis], clock: Clock, tx: Transaction) -> None:
    documents.store(tx, batch)
    with clock("indexing and linking"):
        index_documents(tx, batch)
