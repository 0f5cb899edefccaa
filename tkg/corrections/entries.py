"""A correction as it is stored (`Entry`), and as it is shown (`Corrected`)."""

from dataclasses import dataclass, field
from typing import Literal

from tkg.corrections import messages
from tkg.graph.documents import node_id, split_id
from tkg.records import EventType, Status

Kind = Literal["order", "date", "published", "remove", "add", "join", "split", "move", "remove_document"]


@dataclass(frozen=True, slots=True)
class Corrected:
    """A user's correction."""

    id: str
    document: str
    kind: Kind
    events: tuple[str, ...]
    """The ids of the events that it names. One that the stored article lacks is left out."""
    value: str
    """The relation, the date, the added event's type, or the story. Other kinds have none."""
    description: str
    words: tuple[str, ...] = ()
    """The words of the events that it names."""
    version: str = ""
    """The version of the article that it was made on."""
    dormant: bool = False
    """Its words are gone from the article. It has no effect until they return."""


@dataclass(slots=True)
class Context:
    """What tells one occurrence of some words from another."""

    lead: str
    """Their clause without its dates, and the clauses before it where it is short."""
    sentence: str
    previous: str
    """The end of the sentence before theirs."""
    date: str | None = None
    """The words of the date that the sentence gives them. `earliest` and `latest` are its bounds."""
    earliest: str | None = None
    latest: str | None = None


@dataclass(slots=True)
class Anchor:
    """An event, named by its words in their context, since ids and offsets change when an article is read again."""

    document: str
    words: str
    start: int
    in_title: bool
    digest: str
    """Of the text that `start` counts in."""
    type: EventType
    status: Status
    context: Context
    rivals: list[Context]
    """The other occurrences of the same words in that text, which it must never be taken for."""
    event: str | None
    """The event's id in the analysis that is now stored, or None where that has no such event."""
    found: bool = True
    """Whether the stored text has its words."""

    @property
    def node(self) -> str | None:
        return node_id(self.document, self.event) if self.event else None


@dataclass(slots=True)
class Profile:
    """What a correction of a whole article knows that article by, since a source may give its id to another."""

    digest: str
    excerpts: list[str]
    days: list[str]
    """The day of publication that the source gave, and the corrected one."""
    url: str | None
    publisher: str | None


@dataclass(slots=True)
class Entry:
    id: str
    """`DOCUMENT#c1`."""
    kind: Kind
    version: str
    sequence: int = 0
    """Its place among all corrections of the graph. Of two that move the same event, the later wins."""
    value: str = ""
    earliest: str = ""
    latest: str = ""
    title: str = ""
    """Of the story that an event was moved to, or of the article that was redated or removed."""
    anchors: list[Anchor] = field(default_factory=list)
    """The events that the user named."""
    members: list[Anchor] = field(default_factory=list)
    """The reports that share a corrected date, or that were joined, split off or moved."""
    targets: list[Anchor] = field(default_factory=list)
    """Some reports of the cluster that they were joined to or split from, or of the story that they were moved to."""
    origins: list[Anchor] = field(default_factory=list)
    """Some reports of the story that they were moved from."""
    previous: str | None = None
    """What undoing brings back: the story's id, the source's publication date, or the removed article, packed."""
    article: Profile | None = None
    dormant: bool = False

    @property
    def document(self) -> str:
        return split_id(self.id)[0]

    @property
    def number(self) -> int:
        return int(split_id(self.id)[1][1:])

    @property
    def shares_its_date(self) -> bool:
        return self.kind == "date" and not self.dormant and self.anchors[0].event is not None

    @property
    def all_anchors(self) -> list[Anchor]:
        return [*self.anchors, *self.members, *self.targets, *self.origins]

    @property
    def documents(self) -> set[str]:
        """Every document whose change may concern it."""
        return {self.document, *(anchor.document for anchor in self.all_anchors)}

    def shown(self) -> Corrected:
        events = tuple(anchor.node for anchor in self.anchors if anchor.node)
        words = tuple(anchor.words for anchor in self.anchors)
        description = self._description()
        return Corrected(
            self.id, self.document, self.kind, events, self.value, description, words, self.version, self.dormant
        )

    def _description(self) -> str:
        names = [self._name(anchor) for anchor in self.anchors]
        match self.kind:
            case "order":
                return messages.ORDER.format(first=names[0], relation=self.value, second=names[1])
            case "date":
                return messages.DATE.format(event=names[0], date=self.value)
            case "published":
                template = messages.PUBLISHED if self.previous else messages.PUBLISHED_FIRST
                return template.format(date=self.value, previous=self.previous)
            case "remove":
                return messages.REMOVE.format(event=names[0])
            case "add":
                return messages.ADD.format(event=names[0])
            case "join":
                return messages.JOIN.format(first=names[0], second=names[1])
            case "split":
                return messages.SPLIT.format(first=names[0], second=self._name(self.targets[0]))
            case "move":
                template = messages.MOVE if self.value else messages.MOVE_TO_NEW
                return template.format(event=names[0], title=self.title)
            case "remove_document":
                return messages.REMOVE_DOCUMENT.format(title=self.title or self.document)

    def _name(self, anchor: Anchor) -> str:
        event = anchor.event if anchor.document == self.document else anchor.node
        return messages.EVENT.format(words=anchor.words, event=event or anchor.document)
