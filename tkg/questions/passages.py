"""A passage is one piece of news within a document, with its events: what the index stores and questions read."""

import math
import re
from collections import defaultdict
from datetime import date
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from tkg.graph.packing import unpack
from tkg.records import MIRROR, EventType, Label, Role, Span, Status
from tkg.zh import topics
from tkg.zh.questions import RECALLED, STILL_AHEAD
from tkg.zh.sentences import Sentences

UNDATED, CARRIED, STATED, CORRECTED = range(4)
"""Where an event's bounds come from: its neighbours, a time that another event has too, its own time, or a user."""

NEVER = "9999"
"""Sorts after every instant."""

_CLAUSE_END = re.compile("[，；：,;:。！？!?]|$")
_kind = lru_cache(maxsize=4096)(topics.kind)


def day_number(instant: str) -> int:
    return date.fromisoformat(instant[:10]).toordinal()


class Edge(NamedTuple):
    """A mention's RELATION to `other`, an event of the same document."""

    other: str
    relation: Label
    confidence: float
    reason: str


class Passage:
    """Offsets count in `text`, which is a line for the title and then the body."""

    def __init__(self, id: str, published: str, words: str, digest: str, edges: str) -> None:
        self.id = id
        self.published = published
        """Empty where it is unknown."""
        self.words = words
        """The text in the spelling that is searched."""
        self.stored = (id, published, words, digest, edges)
        fields = unpack(digest)
        self.document = id.rpartition("#")[0]
        self.text: str = fields["text"] or words
        self.title: str | None = fields["title"]
        self.url: str | None = fields["url"]
        self.parts: int = fields["parts"]
        """How many passages the document has."""
        self.heading_end: int = fields["heading_end"]
        self.lead_end: int = fields["lead_end"]
        """The end of the first sentence below the headlines."""
        self.day = day_number(published) if published else None
        self.mentions = [Mention(self, *event) for event in fields["events"]]

    @cached_property
    def sentences(self) -> Sentences:
        return Sentences(self.words)

    @cached_property
    def topic(self) -> set[str]:
        return topics.content(self.words[: self.lead_end])

    @cached_property
    def relations(self) -> tuple[list[str], dict[str, list[list[Any]]]]:
        """The reasons, and the stored edges by the local id of either end."""
        reasons, rows = unpack(self.stored[-1])
        found = defaultdict(list)
        for row in rows:
            found[row[0]].append(row)
            found[row[1]].append(row)
        return reasons, dict(found)


class Mention:
    """One document's report of an event."""

    def __init__(
        self,
        passage: Passage,
        local_id: str,
        start: int,
        end: int,
        type: EventType,
        status: Status,
        earliest: str | None,
        latest: str | None,
        dating: int,
        vagueness: int | None,
        moment: str | None,
        rank: int | None,
        same_as: str | None,
        args: list[Any],
    ) -> None:
        self.passage = passage
        self.document = passage.document
        self.id = f"{self.document}#{local_id}"
        self.start, self.end = start, end
        self.word = passage.words[start:end]
        self.kind = _kind(self.word)
        self.type, self.status = type, status
        self.earliest, self.latest, self.dating = earliest, latest, dating
        self.vagueness = math.inf if vagueness is None else vagueness
        """How many days its date spans beyond the first."""
        self.day = day_number(earliest) if dating and earliest else passage.day
        """The day on which it begins if it has a date, or else the day of its report."""
        self.moment = moment or NEVER
        """The instant within its bounds at which a timeline shows it."""
        self.place_in_time = (self.moment, passage.published, self.document, rank or 0)
        self.placed = rank is not None
        """A negated or hypothetical event lies on no timeline."""
        self.same_as = same_as and f"{self.document}#{same_as}"
        self.args: list[tuple[Role, int, int]] = args

    @property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]

    @cached_property
    def edges(self) -> list[Edge]:
        reasons, rows = self.passage.relations
        own = self.id.rpartition("#")[2]
        return [
            Edge(f"{self.document}#{target}", relation, confidence, reasons[reason])
            if source == own
            else Edge(f"{self.document}#{source}", MIRROR[relation], confidence, reasons[reason])
            for source, target, relation, confidence, reason in rows.get(own, ())
        ]

    @cached_property
    def sentence_span(self) -> Span:
        return self.passage.sentences.span(self.start)

    @cached_property
    def sentence(self) -> str:
        return self.passage.text[slice(*self.sentence_span)].rstrip()

    @cached_property
    def clause_span(self) -> Span:
        words, (start, end) = self.passage.words, self.sentence_span
        opening = max(start, *(words.rfind(mark, start, self.start) + 1 for mark in "，；：,;:"))
        closing = _CLAUSE_END.search(words, self.end, max(end, self.end))
        return opening, closing.start() if closing else end

    @cached_property
    def is_ahead(self) -> bool:
        """Whether its report looks forward to it."""
        words = self.passage.words
        in_headline = words[: self.passage.heading_end].partition(self.word)[2].partition(" ")[0]
        rest = words[self.end : self.clause_span[1]]
        return self.status == "future" or any(map(STILL_AHEAD.search, (rest, in_headline)))

    @cached_property
    def states_its_day(self) -> bool:
        """Whether the text itself dates it, as opposed to naming it beside the date of something else."""
        if self.dating != STATED:
            return self.dating == CORRECTED and self.vagueness <= 1
        return self.vagueness <= 1 and self.is_ahead == (self.status == "future") and not self.is_recalled

    @property
    def is_recalled(self) -> bool:
        return bool(RECALLED.match(self.passage.words, self.end))

    def ends_before(self, other: "Mention") -> bool:
        return self.latest is not None and other.earliest is not None and self.latest < other.earliest
