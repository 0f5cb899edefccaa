"""The body of `POST /correct`: one form for each kind of correction, with the arguments of the library's method."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Discriminator, Field, Tag

from tkg.api.graph import Graph
from tkg.corrections import Corrected
from tkg.records import EventType, Label, Status
from tkg.server.limits import LONGEST_PARAMETER, MOST_ROWS
from tkg.server.schemas import Parameters

Text = Annotated[str, Field(max_length=LONGEST_PARAMETER)]


class _Correction(Parameters):
    method: ClassVar[str]

    version: Text | list[Text] | None = None
    """The version of each article named, as the caller saw it. If the stored one differs, nothing is changed."""

    def apply(self, graph: Graph) -> Corrected:
        return getattr(graph, self.method)(**self.model_dump(exclude={"kind"}))


class CorrectOrder(_Correction):
    method = "correct_order"

    kind: Literal["order"] = "order"
    a: Text
    relation: Annotated[Label, BeforeValidator(lambda value: value.upper() if isinstance(value, str) else value)]
    b: Text


class CorrectDate(_Correction):
    method = "correct_date"

    kind: Literal["date"] = "date"
    event: Text
    date: Text
    ask_first: bool = False
    """Refuse a date that looks mistyped."""


class CorrectPublished(_Correction):
    method = "correct_published"

    kind: Literal["published"]
    document: Text
    date: Text
    ask_first: bool = False


class RemoveEvent(_Correction):
    method = "remove_event"

    kind: Literal["remove"]
    event: Text


class AddEvent(_Correction):
    method = "add_event"

    kind: Literal["add"]
    document: Text
    start: int
    end: int
    type: EventType = "other"
    status: Status = "past"


class JoinEvents(_Correction):
    method = "join_events"

    kind: Literal["join"]
    a: Text
    b: Text


class SplitEvents(_Correction):
    method = "split_events"

    kind: Literal["split"]
    events: Annotated[list[Text], Field(max_length=MOST_ROWS)]


class MoveEvent(_Correction):
    method = "move_event"

    kind: Literal["move"]
    event: Text
    story: Text | None = None
    """Null makes a new story."""


class RemoveDocument(_Correction):
    method = "remove_document"

    kind: Literal["remove_document"]
    document: Text


def _kind(body: Any) -> str | None:
    """An order and a date are told apart by their fields, so they need no `kind`."""
    if not isinstance(body, dict):
        return None
    return str(body.get("kind") or ("date" if body.get("event") or body.get("date") else "order"))


Correction = Annotated[
    Annotated[CorrectOrder, Tag("order")]
    | Annotated[CorrectDate, Tag("date")]
    | Annotated[CorrectPublished, Tag("published")]
    | Annotated[RemoveEvent, Tag("remove")]
    | Annotated[AddEvent, Tag("add")]
    | Annotated[JoinEvents, Tag("join")]
    | Annotated[SplitEvents, Tag("split")]
    | Annotated[MoveEvent, Tag("move")]
    | Annotated[RemoveDocument, Tag("remove_document")],
    Discriminator(_kind),
]
