"""The questions that a graph answers."""

import inspect
from collections.abc import Callable
from datetime import date
from functools import wraps
from typing import Any, TypeVar, cast

from tkg.api.arguments import guarded, written
from tkg.graph import Database
from tkg.questions import asking, finding, listings, timelines
from tkg.questions.answers import (
    Activity,
    Answer,
    ArticleHit,
    Changes,
    Explanation,
    Listing,
    Overview,
    Row,
    Source,
    Story,
)
from tkg.questions.explanation import explain
from tkg.questions.query import Query, When
from tkg.questions.reader import Reader
from tkg.questions.retrieval import Index

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


def _takes(only: str = "", *, but: str = "") -> Callable[[F], F]:
    """Replace `**options` in a method's signature with the fields of `Query`: those named in `only`, or else all."""
    fields = inspect.signature(Query).parameters
    options = [fields[name] for name in only.split() or fields if name not in but.split()]

    def decorate(method: F) -> F:
        own = inspect.signature(method)
        signature = own.replace(parameters=[*list(own.parameters.values())[:-1], *options])

        @wraps(method)
        def call(*arguments: Any, **named: Any) -> Any:
            signature.bind(*arguments, **named)
            return method(*arguments, **named)

        call.__signature__ = signature  # type: ignore[attr-defined]
        return cast("F", guarded(call))

    return decorate


class Questions:
    """An event is named by its id or by words, and the keyword options are the fields of `Query`.

    No match raises NotFoundError, with the nearest events as its `suggestions`.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    @_takes(but="everything taken")
    def timeline(self, words: str | None = None, **options: Any) -> Answer:
        """The main developments of a story, a subject, an entity or a period, in order of time."""
        return self._read(options, timelines.timeline, words)

    @_takes(but="taken")
    def before(self, x: When, **options: Any) -> Answer:
        """What happened before an event or a date, the nearest first."""
        return self._read(options, timelines.side, x, "before")

    @_takes(but="taken")
    def after(self, x: When, **options: Any) -> Answer:
        """What happened after an event or a date, the nearest first."""
        return self._read(options, timelines.side, x, "after")

    @_takes(but="taken")
    def during(self, x: When, **options: Any) -> Answer:
        """What happened during an event or a period."""
        return self._read(options, timelines.side, x, "during")

    @_takes()
    def ask(self, question: str, **options: Any) -> Answer:
        """Answer a question in Chinese: when, before, after, which came first, how long between, the latest news."""
        return self._read(options, asking.ask, question)

    @_takes("story document start end type publisher as_of limit offset")
    def find(self, x: When, **options: Any) -> Answer:
        """The events that some words could mean, the likeliest first."""
        return self._read(options, asking.find, x)

    @_takes("story start end publisher as_of newest_first limit offset")
    def search(self, words: str, **options: Any) -> Listing[ArticleHit]:
        """The articles about some words, the best match first."""
        return self._read(options, listings.search, words)

    @_takes("start end newest_first limit offset")
    def stories(self, words: str | None = None, **options: Any) -> Listing[Story]:
        """The stories about some words, the best match first; with no words, the most reported first."""
        return self._read(options, listings.stories, words)

    @_takes("story detail limit")
    def changes(self, cursor: str | None = None, **options: Any) -> Changes:
        """The events that are new or changed since a cursor. `0` starts at the beginning; none gives the latest."""
        return self._read(options, lambda index: listings.changes(index.reader, cursor))

    @_takes("as_of limit offset")
    def reports(self, id: str, **options: Any) -> Listing[Source]:
        """Every report of an event cluster, in order of publication. `id` is the cluster's, or any report's."""
        return self._read(options, lambda index: listings.reports(index.reader, id))

    @_takes("story entity as_of")
    def activity(self, words: str | None = None, **options: Any) -> tuple[Activity, ...]:
        """For each day, how many events the timeline of the same words could draw on."""
        return self._read(options, listings.activity, words)

    def overview(self) -> Overview:
        """The main stories, the latest events, and some questions to try."""
        return self._read({}, lambda index: listings.overview(index.reader))

    @_takes("as_of")
    def why(self, a: str, b: str, **options: Any) -> Explanation:
        """The chain of evidence for the order of two events."""
        return self._read(
            options, lambda index: explain(index.reader, finding.event(index, a), finding.event(index, b))
        )

    @guarded
    def event(self, id: str) -> Row:
        """One event, by its id or its cluster's, with the other reports of it."""
        return self._read({}, lambda index: listings.event(index.reader, id))

    def _read(self, options: dict[str, Any], question: Callable[..., T], *arguments: Any) -> T:
        zone = self._database.zone

        def typed(value: Any) -> Any:
            return written(value, zone) if isinstance(value, date) else value

        query = Query(**{name: typed(value) for name, value in options.items()})
        with self._database.reading() as tx:
            return question(Index(Reader(tx, zone, query)), *map(typed, arguments))
