"""The questions that a graph answers, and the corrections that it takes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tkg import questions

if TYPE_CHECKING:
    from tkg.graph import Database
    from tkg.questions.answers import Answer, Explanation, Row
    from tkg.questions.corrections import Corrected

LIMIT = 50


class Questions:
    """An event is named by its id or by words. `document` keeps to one document, `as_of` to what had been published
    by a date, and `everything` adds the news of other stories. No match raises NotFoundError.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    def timeline(
        self,
        words: str | None = None,
        *,
        document: str | None = None,
        start: str | None = None,
        end: str | None = None,
        type: str | None = None,
        as_of: str | None = None,
        limit: int = LIMIT,
        offset: int = 0,
    ) -> Answer:
        """Events in order: those of a story, a document, a period or a type."""
        return questions.timeline(
            self._database,
            words,
            document=document,
            start=start,
            end=end,
            type=type,
            as_of=as_of,
            limit=limit,
            offset=offset,
        )

    def before(
        self,
        x: str,
        *,
        document: str | None = None,
        as_of: str | None = None,
        everything: bool = False,
        limit: int = LIMIT,
        offset: int = 0,
    ) -> Answer:
        """What happened before an event or a date."""
        return questions.before(
            self._database, x, document=document, as_of=as_of, everything=everything, limit=limit, offset=offset
        )

    def after(
        self,
        x: str,
        *,
        document: str | None = None,
        as_of: str | None = None,
        everything: bool = False,
        limit: int = LIMIT,
        offset: int = 0,
    ) -> Answer:
        """What happened after an event or a date."""
        return questions.after(
            self._database, x, document=document, as_of=as_of, everything=everything, limit=limit, offset=offset
        )

    def during(
        self,
        x: str,
        *,
        document: str | None = None,
        as_of: str | None = None,
        everything: bool = False,
        limit: int = LIMIT,
        offset: int = 0,
    ) -> Answer:
        """What happened during an event or a period."""
        return questions.during(
            self._database, x, document=document, as_of=as_of, everything=everything, limit=limit, offset=offset
        )

    def ask(
        self,
        question: str,
        *,
        document: str | None = None,
        as_of: str | None = None,
        everything: bool = False,
        limit: int = LIMIT,
        offset: int = 0,
    ) -> Answer:
        """Answer a question in Chinese."""
        return questions.ask(
            self._database, question, document=document, as_of=as_of, everything=everything, limit=limit, offset=offset
        )

    def find(
        self, x: str, *, document: str | None = None, as_of: str | None = None, limit: int = LIMIT, offset: int = 0
    ) -> Answer:
        """The events that `x` could be, best first."""
        return questions.find(self._database, x, document=document, as_of=as_of, limit=limit, offset=offset)

    def why(self, a: str, b: str, *, as_of: str | None = None) -> Explanation:
        """The chain of evidence for the order of two events."""
        return questions.why(self._database, a, b, as_of=as_of)

    def event(self, id: str) -> Row:
        return questions.event(self._database, id)

    def correct_order(self, a: str, relation: str, b: str) -> Corrected:
        """Fix the relation of two events of one document. One that contradicts others raises ConflictError."""
        from tkg.questions.corrections import correct_order

        return correct_order(self._database, a, relation, b)

    def correct_date(self, event: str, date: str) -> Corrected:
        from tkg.questions.corrections import correct_date

        return correct_date(self._database, event, date)

    def undo_correction(self, id: str) -> Corrected:
        from tkg.questions.corrections import undo_correction

        return undo_correction(self._database, id)

    def corrections(self, document: str | None = None) -> list[Corrected]:
        from tkg.questions.corrections import list_corrections

        return list_corrections(self._database, document)
