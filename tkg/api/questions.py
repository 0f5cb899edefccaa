"""The questions that a graph answers."""

from __future__ import annotations

import datetime
import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

from tkg import questions
from tkg.api.arguments import guarded
from tkg.graph import documents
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
from tkg.questions.query import LIMIT as LIMIT
from tkg.questions.query import Query, When

if TYPE_CHECKING:
    from tkg.corrections.commands import Corrected
    from tkg.graph import Database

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
        return self._answer(questions.timeline, words, options)

    @_takes(but="taken")
    def before(self, x: When, **options: Any) -> Answer:
        """What happened before an event or a date, the nearest first."""
        return self._answer(questions.before, x, options)

    @_takes(but="taken")
    def after(self, x: When, **options: Any) -> Answer:
        """What happened after an event or a date, the nearest first."""
        return self._answer(questions.after, x, options)

    @_takes(but="taken")
    def during(self, x: When, **options: Any) -> Answer:
        """What happened during an event or a period."""
        return self._answer(questions.during, x, options)

    @_takes()
    def ask(self, question: str, **options: Any) -> Answer:
        """Answer a question in Chinese: when, before, after, which came first, how long between, the latest news."""
        return self._answer(questions.ask, question, options)

    @_takes("story document start end type publisher as_of limit offset")
    def find(self, x: When, **options: Any) -> Answer:
        """The events that some words could mean, the likeliest first."""
        return self._answer(questions.find, x, options)

    @_takes("story start end publisher as_of newest_first limit offset")
    def search(self, words: str, **options: Any) -> Listing[ArticleHit]:
        """The articles about some words, the best match first."""
        raise NotImplementedError

    @_takes("start end newest_first limit offset")
    def stories(self, words: str | None = None, **options: Any) -> Listing[Story]:
        """The stories about some words, the best match first; with no words, the most reported first."""
        raise NotImplementedError

    @_takes("story limit")
    def changes(self, cursor: str | None = None, **options: Any) -> Changes:
        """The events that are new or changed since a cursor. `0` starts at the beginning; none gives the latest."""
        raise NotImplementedError

    @_takes("as_of limit offset")
    def reports(self, id: str, **options: Any) -> Listing[Source]:
        """Every report of an event cluster, in order of publication. `id` is the cluster's, or any report's."""
        raise NotImplementedError

    @_takes("story entity as_of")
    def activity(self, words: str | None = None, **options: Any) -> tuple[Activity, ...]:
        """For each day, how many events the timeline of the same words could draw on."""
        raise NotImplementedError

    def overview(self) -> Overview:
        """The main stories, the latest events, and some questions to try."""
        raise NotImplementedError

    @guarded
    def why(self, a: str, b: str, *, as_of: When | None = None) -> Explanation:
        """The chain of evidence for the order of two events."""
        return questions.why(self._database, a, b, as_of=self._written(as_of))

    @guarded
    def event(self, id: str) -> Row:
        """One event, by its id or its cluster's, with the other reports of it."""
        return questions.event(self._database, id)

    @guarded
    def correct_order(self, a: str, relation: str, b: str) -> Corrected:
        """Fix the relation of two events of one document. One that contradicts others raises ConflictError."""
        from tkg.corrections.commands import correct_order

        return correct_order(self._database, a, relation, b)

    @guarded
    def correct_date(self, event: str, date: When) -> Corrected:
        from tkg.corrections.commands import correct_date

        return correct_date(self._database, event, self._written(date))

    @guarded
    def undo_correction(self, id: str) -> Corrected:
        from tkg.corrections.commands import undo_correction

        return undo_correction(self._database, id)

    @guarded
    def corrections(self, document: str | None = None) -> list[Corrected]:
        from tkg.corrections.commands import list_corrections

        return list_corrections(self._database, document)

    def _answer(self, question: Callable[..., Answer], subject: When | None, options: dict[str, Any]) -> Answer:
        Query(**options)
        known = inspect.signature(question).parameters
        written = {name: self._written(value) for name, value in options.items() if name in known}
        return self._noting_pending(question(self._database, self._written(subject), **written))

    def _written(self, value: Any) -> Any:
        """A date or datetime as a user would type it, on the graph's clocks; any other value as it is."""
        if isinstance(value, datetime.datetime) and value.tzinfo:
            from zoneinfo import ZoneInfo

            value = value.astimezone(ZoneInfo(self._database.zone))
        if isinstance(value, datetime.datetime):
            return value.replace(tzinfo=None).isoformat(timespec="seconds")
        return value.isoformat() if isinstance(value, datetime.date) else value

    def _noting_pending(self, answer: Answer) -> Answer:
        """The events of a document that was not resolved have no dates and no order, which would pass for an answer."""
        undated = [row.document for row in (*answer.taken, *answer.rows) if not (row.earliest or row.latest)]
        if not undated:
            return answer
        with self._database.reading() as tx:
            pending = sorted(id for id, state in documents.states(tx, undated).items() if not state.resolved)
        if not pending:
            return answer
        others = f" and {len(pending) - 1} more" if len(pending) > 1 else ""
        note = f"the events of {pending[0]}{others} have no dates or order until `tkg resolve` is run"
        return replace(answer, note=f"{answer.note}; {note}" if answer.note else note)
