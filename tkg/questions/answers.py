"""What the questions return. `dataclasses.asdict` gives the JSON of each."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from tkg.records import Argument, EventType, Label, State, Status
from tkg.zh.question_forms import Kind

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Source:
    """One report of a row's event."""

    id: str
    document: str
    text: str
    sentence: str
    earliest: str | None
    latest: str | None
    published: str | None
    title: str | None
    url: str | None
    publisher: str | None = None
    version: str | None = None
    """Changes when the document is revised or analysed again, which may give its events other ids."""
    stance: str | None = None
    """What the report says of the event, such as that it happened, is planned, or is denied."""


@dataclass(frozen=True, slots=True)
class Row:
    """An event cluster. Its dates are the consensus of its reports; `id`, `text` and `sentence` are the best one's."""

    id: str
    document: str
    text: str
    sentence: str
    earliest: str | None
    latest: str | None
    confidence: float
    reason: str
    type: EventType
    status: Status
    planned: bool
    """No report says yet that it took place."""
    published: str | None
    title: str | None
    url: str | None
    sources: tuple[Source, ...] = ()
    """The other articles that report it, up to 50."""
    disagreement: str | None = None
    in_story: bool = True
    cluster: str | None = None
    """None, like `story`, for an event that is hypothetical or whose document waits to be resolved."""
    story: str | None = None
    summary: str = ""
    """One line that says who did what."""
    state: State = "happened"
    publisher: str | None = None
    args: tuple[Argument, ...] = ()
    articles: int = 1
    """How many articles report it."""
    match: float | None = None
    """The chance that this is the event meant, where words were matched to it."""
    version: str | None = None
    """As in `Source`."""
    entities: tuple[str, ...] = ()
    """The resolved names of the people, organizations and places among `args`. Only `event` fills it."""


@dataclass(frozen=True, slots=True)
class Story:
    id: str
    title: str
    earliest: str | None
    latest: str | None
    published: str | None
    """When its newest article appeared."""
    articles: int


@dataclass(frozen=True, slots=True)
class Answer:
    rows: tuple[Row, ...]
    taken: tuple[Row, ...] = ()
    """The events that the question's X, and Y, were taken to be."""
    alternatives: tuple[Row, ...] = ()
    """What else they could be."""
    note: str | None = None
    more: bool = False
    """Whether there is a next page."""
    kind: Kind = "timeline"
    days: int | None = None
    """The days from the first row to the second, in an answer about two events that are both dated to a day."""
    stories: tuple[Story, ...] = ()
    """The stories that the rows were drawn from, the best match first."""
    entity: str | None = None
    """The name that the words were taken to be."""


@dataclass(frozen=True, slots=True)
class Step:
    """One link of a chain of evidence: `source` RELATION `target`."""

    source: str
    target: str
    relation: Label | Literal["SAME_AS"]
    confidence: float
    reason: str
    document: str
    sentence: str


@dataclass(frozen=True, slots=True)
class Explanation:
    """`first` RELATION `second`, and the steps that lead from the one to the other."""

    first: Row
    second: Row
    relation: Label
    confidence: float
    steps: tuple[Step, ...]
    disagreement: str | None = None


@dataclass(frozen=True, slots=True)
class ArticleHit:
    """An article that `search` found."""

    document: str
    title: str | None
    url: str | None
    published: str | None
    publisher: str | None
    story: str | None
    snippet: str
    """The sentence that best matches the words."""
    score: float


@dataclass(frozen=True, slots=True)
class Listing(Generic[T]):
    """A page of articles, stories or reports."""

    rows: tuple[T, ...]
    more: bool = False


@dataclass(frozen=True, slots=True)
class Changes:
    """The event clusters that are new or changed, the oldest change first."""

    rows: tuple[Row, ...]
    cursor: str
    """Pass it to the next call to get only what changes after these rows."""
    more: bool = False
    story: Story | None = None
    """The story that was asked for."""


@dataclass(frozen=True, slots=True)
class Overview:
    """What a front page shows."""

    articles: int
    first_published: str | None
    last_published: str | None
    stories: tuple[Story, ...]
    """The most reported of the recent stories."""
    latest: tuple[Row, ...]
    """The main events of the last days, newest first."""
    questions: tuple[str, ...]
    """Questions that this graph can answer."""
    planned: tuple[Row, ...] = ()
    """The main events that are still to come, the nearest first."""
    publishers: tuple[tuple[str, int], ...] = ()
    """Each publisher with its number of articles, the largest first."""


@dataclass(frozen=True, slots=True)
class Activity:
    """How much news a day holds."""

    day: str
    events: int
    reports: int
