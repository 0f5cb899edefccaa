"""The corrections that a graph takes."""

from collections.abc import Callable, Sequence
from datetime import date as Date
from typing import TYPE_CHECKING

from tkg.api.arguments import guarded, written
from tkg.corrections.entries import Corrected
from tkg.errors import NotFoundError, UsageError
from tkg.graph import Database, documents
from tkg.records import EventType, Status

if TYPE_CHECKING:
    from tkg.corrections.commands import Editor

Version = str | Sequence[str] | None


class Corrections:
    """An event is named by its id, or by its cluster's. Making the same correction twice gives the first one back.

    `version` is that of the article as the caller saw it, or one for each article named. If the stored article is
    another, StaleError is raised. A correction that contradicts earlier ones raises ConflictError.
    """

    _database: Database

    @guarded
    def correct_order(self, a: str, relation: str, b: str, *, version: Version = None) -> Corrected:
        """State that one event is BEFORE, AFTER or in OVERLAP with another, or that their order is UNKNOWN."""
        return self._edit(version, lambda editor: editor.order(a, relation, b))

    @guarded
    def correct_date(
        self, event: str, date: str | Date, *, version: Version = None, ask_first: bool = False
    ) -> Corrected:
        """State when an event happened, in every article that reports it.

        With `ask_first`, a date that looks mistyped raises ImplausibleError.
        """
        text = written(date, self._database.zone)
        return self._edit(version, lambda editor: editor.date(event, text, ask_first))

    @guarded
    def correct_published(
        self, document: str, date: str | Date, *, version: Version = None, ask_first: bool = False
    ) -> Corrected:
        """State when an article was published. Its relative times are worked out again."""
        text = written(date, self._database.zone)
        return self._edit(version, lambda editor: editor.published(document, text, ask_first))

    @guarded
    def remove_event(self, event: str, *, version: Version = None) -> Corrected:
        """State that the words of one report are no event."""
        return self._edit(version, lambda editor: editor.remove_event(event))

    @guarded
    def add_event(
        self,
        document: str,
        start: int,
        end: int,
        *,
        type: EventType = "other",
        status: Status = "past",
        version: Version = None,
    ) -> Corrected:
        """State that the words from `start` to `end` of an article's text are an event."""
        return self._edit(version, lambda editor: editor.add_event(document, int(start), int(end), type, status))

    @guarded
    def join_events(self, a: str, b: str, *, version: Version = None) -> Corrected:
        """State that two events are one. All their reports become one cluster."""
        return self._edit(version, lambda editor: editor.join(a, b))

    @guarded
    def split_events(self, events: str | Sequence[str], *, version: Version = None) -> Corrected:
        """State that some reports of a cluster tell of another event. They become a cluster of their own."""
        named = [events] if isinstance(events, str) else events
        if not named:
            raise UsageError("name the reports to split off")
        return self._edit(version, lambda editor: editor.split(named))

    @guarded
    def move_event(self, event: str, story: str | None = None, *, version: Version = None) -> Corrected:
        """Move an event's cluster to the story with this id, or with None to a new story."""
        return self._edit(version, lambda editor: editor.move(event, story))

    @guarded
    def remove_document(self, document: str, *, version: Version = None) -> Corrected:
        """Take an article out of the graph, and keep it out when it is ingested again. Unlike `delete`, this undoes."""
        return self._edit(version, lambda editor: editor.remove_document(document))

    @guarded
    def undo_correction(self, id: str) -> Corrected:
        return self._edit(None, lambda editor: editor.undo(id))

    @guarded
    def corrections(self, document: str | None = None) -> list[Corrected]:
        """The corrections of the graph, or those that concern one document, the dormant ones included."""
        from tkg.corrections.listing import list_corrections

        return list_corrections(self._database, document)

    @guarded
    def version(self, document: str) -> str:
        """The version of a stored article. It changes with its text, its date and the model that read it."""
        with self._database.reading() as tx:
            if state := documents.states(tx, [document]).get(document):
                return documents.version(state.fingerprint, state.model)
        raise NotFoundError(f"there is no document with the id {document}")

    def _edit(self, version: Version, edit: Callable[["Editor"], Corrected]) -> Corrected:
        from tkg.corrections.commands import Editor  # It loads the solver.

        versions = [version] if isinstance(version, str) else version or ()
        return self._database.write(lambda tx: edit(Editor(tx, versions)))
