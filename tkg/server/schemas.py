"""The JSON that passes through the doors. The OpenAPI document and the tools' schemas are made from it."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, RootModel, model_validator

from tkg.questions.answers import Answer, Corrected, Explanation, Row
from tkg.records import Argument, EventType, Inference, Label, Relation, Status, Time
from tkg.server.limits import LONGEST_QUESTION

Words = Annotated[str, Field(max_length=LONGEST_QUESTION)]


class Shape(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Page(Shape):
    """One page of an answer."""

    items: tuple[Row, ...]
    next_offset: int | None
    """The `offset` of the next page; null on the last."""
    taken: tuple[Row, ...]
    """The events that the question's X, and Y, were taken to be."""
    alternatives: tuple[Row, ...]
    """What else they could be. Ask again with the id of one."""
    note: str | None

    @classmethod
    def of(cls, answer: Answer, offset: int) -> Self:
        return cls(
            items=answer.rows,
            next_offset=offset + len(answer.rows) if answer.more else None,
            taken=answer.taken,
            alternatives=answer.alternatives,
            note=answer.note,
        )


# The MCP SDK makes no schema of a dataclass with slots unless it lies within a model.
class Why(RootModel[Explanation]):
    pass


class Reported(RootModel[Row]):
    pass


class Article(Shape):
    """A news text."""

    text: str
    published: str | None = None
    """Such as 2024-03-06T08:00. Without it, relative times stay unresolved."""
    id: str | None = None
    """By default the url, else a digest of the content."""
    title: str | None = None
    url: str | None = None
    """Kept as a link, and never fetched."""


class Event(Shape):
    id: str
    """Local to the document: `e3` is `DOCUMENT#e3` in the graph."""
    start: int
    end: int
    text: str
    type: EventType
    status: Status
    time: str | None
    same_as: str | None
    earliest: str | None
    latest: str | None
    args: list[Argument]


class Analysis(Article):
    """What `tkg analyze` prints. Offsets count code points of `text`."""

    id: str
    times: list[Time]
    events: list[Event]
    relations: list[Relation]
    """A pair that is left out is UNKNOWN."""
    model: str
    inference: Inference | None
    """Null while the document waits to be resolved."""
    proven: bool


class Receipt(Shape):
    """What became of one article."""

    id: str | None = None
    error: str | None = None
    """Why it was not stored."""
    warning: str | None = None


class Ingested(Shape):
    new: int
    revised: int
    unchanged: int
    failed: int
    items: list[Receipt]
    """One for each article, in the order sent."""


def _in_capitals(value: object) -> object:
    return value.upper() if isinstance(value, str) else value


class Correction(Shape):
    """Either an order (`a`, `relation` and `b`) or a date (`event` and `date`)."""

    a: Words | None = None
    """An event id."""
    relation: Annotated[Label | None, BeforeValidator(_in_capitals)] = None
    b: Words | None = None
    """The id of another event of the same document."""
    event: Words | None = None
    """An event id."""
    date: Words | None = None
    """When it happened, such as 2024-03-05 or 2024年3月."""

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        if {name for name, value in self if value} not in ({"a", "relation", "b"}, {"event", "date"}):
            raise ValueError("a correction holds either a, relation and b, or event and date")
        return self


class Corrections(Shape):
    items: list[Corrected]
    next_offset: int | None


class Health(Shape):
    status: Literal["ok"]
    version: str


class Failure(Shape):
    detail: str
    """The cause, in words for a user."""
