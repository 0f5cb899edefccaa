"""What a worker does, be it a thread, a process or a machine."""

import copyreg
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, TypeVar

from tkg.errors import ModelError, TkgError, UsageError
from tkg.ingestion.jobs import Subject
from tkg.records import Analysis, Argument, Document, Event, Time
from tkg.settings import Settings, new_analyzer

if TYPE_CHECKING:
    from threadpoolctl import ThreadpoolController

    from tkg.graph.rows import DocumentRows
    from tkg.linking import Article

Result = TypeVar("Result")
Finish = Callable[[Subject, Analysis], Result]
"""What a worker makes of a subject's analysis before handing it over. It must be picklable."""

_analyzer = lru_cache(maxsize=4)(new_analyzer)
_loading = threading.Lock()


@dataclass(frozen=True, slots=True)
class Failure:
    reason: str

    @classmethod
    def of(cls, error: Exception) -> "Failure":
        return cls(str(error) if isinstance(error, TkgError) else f"unexpected {type(error).__name__}: {error}")


@dataclass(frozen=True, slots=True)
class Ready:
    """All that the writer needs of a document, so that it only writes and links."""

    resolved: bool
    rows: "DocumentRows | None"
    article: "Article | None" = None
    analysis: Analysis | None = None
    """In place of `rows`, where only the order of a stored document is to be written."""

    @property
    def pair_count(self) -> int:
        """The number of edges between its events."""
        if self.analysis:
            return 2 * len(self.analysis.relations)
        return sum(map(len, self.rows.pairs.values())) if self.rows else 0


def prepare_for_writing(dictionary: str | None, subject: Subject, analysis: Analysis) -> Ready:
    from tkg import linking  # `analyze` needs none of these.
    from tkg.graph.rows import to_rows
    from tkg.zh.dictionary import load_dictionary

    article = linking.prepare(analysis, load_dictionary(dictionary)) if analysis.resolved else None
    if isinstance(subject, Analysis):
        return Ready(analysis.resolved, None, article, analysis)
    return Ready(analysis.resolved, to_rows(analysis), article)


def analysis_alone(subject: Subject, analysis: Analysis) -> Analysis:
    return analysis


def _pickle_by_constructor(record: type) -> None:
    values = attrgetter(*(field.name for field in fields(record)))
    copyreg.pickle(record, lambda instance: (record, values(instance)))


# This halves the cost of sending an analysis between processes, where frozen records go field by field.
for _record in (Time, Event, Argument):
    _pickle_by_constructor(_record)


def process(subject: Subject, settings: Settings, resolve: bool = True) -> Analysis:
    """Analyse a document, or take a stored analysis, and resolve it if asked."""
    analyzer = _analyzer(settings)
    if isinstance(subject, Document):
        with _loading:
            pools = _thread_pools(type(analyzer.model.reader))
        # The matrices are small: further threads would only spin, and take cores from the other workers.
        with pools.limit(limits=1):
            subject = analyzer.read(subject)
    return analyzer.resolve(subject) if resolve else subject


def process_all(
    subjects: Sequence[Subject], settings: Settings, resolve: bool, finish: Finish[Result]
) -> list[Result | Failure]:
    """A document that fails costs only itself. Bad settings would fail them all, so those are raised."""
    results: list[Result | Failure] = []
    for subject in subjects:
        try:
            results.append(finish(subject, process(subject, settings, resolve)))
        except (ModelError, UsageError):
            raise
        except Exception as error:
            results.append(Failure.of(error))
    return results


def model_name(settings: Settings) -> str:
    return _analyzer(settings).model_name


@lru_cache(maxsize=4)
def _thread_pools(reader: type) -> "ThreadpoolController":
    """The thread pools of the libraries that are loaded along with this kind of reader."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
