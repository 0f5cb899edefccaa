"""The questions that a graph answers, and the corrections that it takes."""

from __future__ import annotations

import datetime
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from tkg import questions
from tkg.api.arguments import guarded
from tkg.graph import documents

if TYPE_CHECKING:
    from tkg.corrections.commands import Corrected
    from tkg.graph import Database
    from tkg.questions.answers import Answer, Explanation, Row

LIMIT = 50

When = str | datetime.date


class Questions:
    """An event is named by its id or by words. `document` keeps to one document, `as_of` to what had been published
    by a date, and `everything` adds the news of other stories. No match raises NotFoundError.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    @guarded
    def timeline(
        self,
        words: str | None = None,
        *,
        document: str | None = None,
        start: When | None = None,
        end: When | None = None,
        type: str | None = None,
        as_of: When | None = None,
        limit: int = LIMIT,
        offset: int = 0,
    ) -> Answer:
        """Events in order: those of a story, a document, a period or a type."""
        return self._answer(
            questions.timeline,
            words,
            document=document,
            start=start,
            end=end,
            type=type,
            as_of=as_of,
            limit=limit,
            offset=offset,
        )

    @guarded
    def before(
        self,
        x: When,
        *,
        document: str | None = None,
        as_of: When | None = None,
        everything: bool = False,
        limit: int = LIMIT,
        offset: int = 0,
    ) -> Answer:
        """What happened before an event or a date."""
        return self._answer(
            questions.before, x, document=document, as_of=as_of, everything=everything, limit=limit, offset=offset
        )

    @guarded
    def after(
        self,
        x: When,
        *,
        document: str | None = None,
        as_of: When | None = None,
        everything: bool = False,
        limit: int = LIMIT,
        offset: int = 0,
    ) -> Answer:
        """What happened after an event or a date."""
        return self._answer(
            questions.after, x, document=document, as_of=as_of, everything=everything, limit=limit, offset=offset
        )

    @guarded
    def during(
        self,
        x: When,
        *,
        document: str | None = None,
        as_of: When | None = None,
        everything: bool = False,
        limit: int = LIMIT,
        offset: int = 0,
    ) -> Answer:
        """What happened during an event or a period."""
        return self._answer(
            questions.during, x, document=document, as_of=as_of, everything=everything, limit=limit, offset=offset
        )

    @guarded
    def ask(
        self,
        question: str,
        *,
        document: str | None = None,
        as_of: When | None = None,
        everything: bool = False,
        limit: int = LIMIT,
        offset: int = 0,
    ) -> Answer:
        """Answer a question in Chinese."""
        return self._answer(
            questions.ask, question, document=document, as_of=as_of, everything=everything, limit=limit, offset=offset
        )

    @guarded
    def find(
        self, x: When, *, document: str | None = None, as_of: When | None = None, limit: int = LIMIT, offset: int = 0
    ) -> Answer:
        """The events that `x` could be, best first."""
        return self._answer(questions.find, x, document=document, as_of=as_of, limit=limit, offset=offset)

    @guarded
    def why(self, a: str, b: str, *, as_of: When | None = None) -> Explanation:
        """The chain of evidence for the order of two events."""
        return questions.why(self._database, a, b, as_of=self._written(as_of))

    @guarded
    def event(self, id: str) -> Row:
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

    def _answer(self, question: Callable[..., Answer], subject: When | None, **conditions: Any) -> Answer:
        written = {name: self._written(value) for name, value in conditions.items()}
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
