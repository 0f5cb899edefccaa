"""What the questions return. `dataclasses.asdict` gives the JSON of each."""

from dataclasses import dataclass
from typing import Literal

from tkg.records import EventType, Label, Status


@dataclass(frozen=True, slots=True)
class Source:
    """One more report of a row's event."""

    id: str
    document: str
    text: str
    sentence: str
    earliest: str | None
    latest: str | None
    published: str | None
    title: str | None
    url: str | None


@dataclass(frozen=True, slots=True)
class Row:
    """An event, as its best mention tells it."""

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
    disagreement: str | None = None
    in_story: bool = True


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
class Corrected:
    """A user's correction."""

    id: str
    document: str
    kind: Literal["order", "date"]
    events: tuple[str, ...]
    value: str
    """The relation of the two events, or the date of the one."""
    description: str
