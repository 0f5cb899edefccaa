"""The JSON that the servers take and give. The OpenAPI document and the tools' schemas are made from it."""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, model_validator

from tkg.corrections import Corrected
from tkg.questions.answers import Activity, Answer, ArticleHit, Changes, Kind, Listing, Row, Source, Story
from tkg.records import Argument, EventType, Inference, Relation, Status, Time


class Schema(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Parameters(Schema):
    """The parameters of a route or a tool. An unknown one is refused, since ignoring it would give unfiltered rows."""

    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _drop_blanks(cls, given: Any) -> Any:
        """Forms and agents fill what they do not need with an empty string or a null."""
        if not isinstance(given, dict):
            return given
        return {name: value for name, value in given.items() if value not in ("", None) or name not in cls.model_fields}


class _Paged(Schema):
    items: tuple[Any, ...]
    next_offset: int | None
    """The `offset` of the next page; null on the last."""

    @classmethod
    def of(cls, result: Answer | Listing[Any], given: Any) -> Self:
        """The page for the library's `result` of a call with the parameters `given`."""
        own = {name: getattr(result, name) for name in cls.model_fields.keys() - _Paged.model_fields.keys()}
        return cls(items=result.rows, next_offset=given.offset + len(result.rows) if result.more else None, **own)


class Page(_Paged):
    """One page of an answer."""

    items: tuple[Row, ...]
    taken: tuple[Row, ...]
    """The events that the question's X, and Y, were taken to be."""
    alternatives: tuple[Row, ...]
    """What else they could be. Ask again with the id of one."""
    note: str | None
    kind: Kind
    """What the question was taken to ask for."""
    days: int | None
    """The days between the two rows of an answer to "how long" or "which came first"."""
    stories: tuple[Story, ...]
    """The stories that the rows were drawn from."""
    entity: str | None
    """The name that the words were taken to be."""


class Articles(_Paged):
    items: tuple[ArticleHit, ...]


class Stories(_Paged):
    items: tuple[Story, ...]


class Reports(_Paged):
    items: tuple[Source, ...]


class Corrections(_Paged):
    items: tuple[Corrected, ...]


class Changed(Schema):
    """The events that are new or changed, the oldest change first."""

    items: tuple[Row, ...]
    cursor: str
    """Send it next time, to get only what changes after these rows."""
    more: bool
    """Whether more changes are waiting already."""
    story: Story | None

    @classmethod
    def of(cls, result: Changes, given: Any) -> Self:
        return cls(items=result.rows, cursor=result.cursor, more=result.more, story=result.story)


class Days(Schema):
    items: tuple[Activity, ...]

    @classmethod
    def of(cls, result: tuple[Activity, ...], given: Any) -> Self:
        return cls(items=result)


class Article(Schema):
    """A news text."""

    text: str
    published: str | None = None
    """Such as 2024-03-06T08:00. Without it, relative times stay unresolved."""
    id: str | None = None
    """By default the url, else a digest of the content."""
    title: str | None = None
    url: str | None = None
    """Kept as a link, and never fetched."""
    publisher: str | None = None


class Event(Schema):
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
    title_events: list[Event]
    """The headline's events, whose offsets count in `title`."""
    relations: list[Relation]
    """A pair that is left out is UNKNOWN."""
    model: str
    inference: Inference | None
    """Null while the document waits to be resolved."""
    proven: bool


class Receipt(Schema):
    """What became of one article."""

    id: str | None = None
    error: str | None = None
    """Why it was not stored."""
    warning: str | None = None


class Ingested(Schema):
    new: int
    revised: int
    unchanged: int
    failed: int
    items: list[Receipt]
    """One for each article, in the order sent."""


class Deleted(Schema):
    deleted: str
    """The id of the document."""


class Health(Schema):
    status: Literal["ok"]
    version: str


class Failure(Schema):
    """Fields that do not apply are left out."""

    detail: str
    """The cause, in words for a user."""
    suggestions: tuple[Row, ...] = ()
    """With a 404: the nearest events, best first."""
    corrections: tuple[Corrected, ...] = ()
    """With a 409: the earlier corrections that this one contradicts."""
    code: Literal["stale", "implausible"] | None = None
    """Why a correction was refused: the article has changed, or `ask_first` found the date unlikely."""
