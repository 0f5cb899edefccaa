"""The records that pass between the stages.

Offsets count code points of `Document.text`, with `end` exclusive. An instant is a wall-clock string such as
`2008-05-12T23:59:59`, so comparing strings compares times. Ids (`t1`, `e3`) are local to their document.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, get_args

if TYPE_CHECKING:
    from tkg.pairs import Candidates, Relations

TimeType = Literal["DATE", "TIME", "DURATION", "SET"]
Mod = Literal["START", "MID", "END"]
Reference = Literal["explicit", "global", "local", "event", "none"]
EventType = Literal[
    "disaster", "accident", "attack", "die", "injure", "damage", "rescue", "move", "meet", "say",
    "perceive", "justice", "personnel", "policy", "business", "build", "change", "hold", "other",
]  # fmt: skip
Status = Literal["past", "ongoing", "future", "unreal"]
Role = Literal["agent", "patient", "place"]
Label = Literal["BEFORE", "AFTER", "OVERLAP", "UNKNOWN"]
ReferenceMethod = Literal["dynamic", "static", "nearest"]
Inference = Literal["full", "none", "gim", "dgim"]
State = Literal["happened", "ongoing", "planned", "cancelled", "denied"]
Span = tuple[int, int]

EVENT_TYPES: tuple[EventType, ...] = get_args(EventType)
STATUSES: tuple[Status, ...] = get_args(Status)
ROLES: tuple[Role, ...] = get_args(Role)
LABELS: tuple[Label, ...] = get_args(Label)
MIRROR: dict[Label, Label] = {"BEFORE": "AFTER", "AFTER": "BEFORE", "OVERLAP": "OVERLAP", "UNKNOWN": "UNKNOWN"}

PUBLISHED = "published"
"""The `Time.anchor` of a time that was worked out from the publication time."""


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    text: str
    published: str | None = None
    """`2021-03-15`, `2021-03-15T20:00` or `2021-03-15T20:00:30`, in the graph's zone."""
    title: str | None = None
    url: str | None = None
    triggers: tuple[Span, ...] | None = None
    """Trigger spans given with the text; None leaves finding them to the model."""
    publisher: str | None = None


@dataclass(frozen=True, slots=True)
class Time:
    id: str
    start: int
    end: int
    text: str
    type: TimeType
    value: str | None
    mod: Mod | None = None
    reference: Reference = "none"
    earliest: str | None = None
    latest: str | None = None
    anchor: str | None = None
    """What the value was worked out from: the id of a time or an event, `PUBLISHED`, or None."""


@dataclass(frozen=True, slots=True)
class Argument:
    role: Role
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Event:
    id: str
    start: int
    end: int
    text: str
    type: EventType
    status: Status
    linked_time: str | None = None
    """The time that the model linked to the event. Resolving reads it and never changes it."""
    same_as: str | None = None
    """The first mention of the same happening in the document."""
    args: tuple[Argument, ...] = ()
    time: str | None = None
    """Set by resolving: `linked_time`, unless the order overruled it."""
    earliest: str | None = None
    latest: str | None = None


@dataclass(frozen=True, slots=True)
class Candidate:
    """The classifier's probabilities for `source` RELATION `target`; the source comes first in the text."""

    source: str
    target: str
    before: float
    after: float
    overlap: float
    unknown: float

    @property
    def probabilities(self) -> tuple[float, float, float, float]:
        """In the order of `LABELS`."""
        return self.before, self.after, self.overlap, self.unknown


@dataclass(frozen=True, slots=True)
class Relation:
    """`source` RELATION `target`; the source comes first in the text. UNKNOWN pairs have no record."""

    source: str
    target: str
    relation: Label
    confidence: float
    reason: str


@dataclass(frozen=True, slots=True)
class OrderCorrection:
    """A user's word on the relation of two events of one document."""

    id: str
    source: str
    target: str
    relation: Label


@dataclass(frozen=True, slots=True)
class DateCorrection:
    """A user's word on when an event happened."""

    id: str
    event: str
    value: str
    earliest: str
    latest: str


Correction = OrderCorrection | DateCorrection


@dataclass(frozen=True, slots=True)
class Analysis:
    """A document and all that is known of it. Times and events are in text order.

    `candidates` and `relations` may be given as any sequence of records; they are kept as arrays (`tkg.pairs`).
    """

    document: Document
    times: tuple[Time, ...] = ()
    events: tuple[Event, ...] = ()
    candidates: "Candidates" = ()  # type: ignore[assignment]
    model: str = ""
    """The name of the model that read the document."""
    corrections: tuple[Correction, ...] = ()
    relations: "Relations" = ()  # type: ignore[assignment]
    inference: Inference | None = None
    """The system that chose the relations; None while the document waits to be resolved."""
    proven: bool = False
    """Whether the relations are proven to be the best consistent ones."""
    title_events: tuple[Event, ...] = ()
    """The headline's events (`h1`, `h2`). Their offsets count in the title, and they have no candidates or relations.

    `linked_time`, `time` and `same_as` name a time or an event of the text.
    """
    rule_weights: str = ""
    """The model's `RuleWeights`, packed. With them, resolving works out the rules' evidence and needs no model."""

    def __post_init__(self) -> None:
        from tkg.pairs import Candidates, Relations  # NumPy is slow to import, and many commands never need it.

        ids = tuple([event.id for event in self.events])
        object.__setattr__(self, "candidates", Candidates.of(self.candidates, ids))
        object.__setattr__(self, "relations", Relations.of(self.relations, ids))

    @property
    def resolved(self) -> bool:
        return self.inference is not None
