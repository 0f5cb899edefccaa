"""What is known of a document as the stages work through it, and what a stage is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tkg.events.linear.hashing import Array, Keys
from tkg.events.linear.mentions import Mentions
from tkg.events.linear.time_features import Timing
from tkg.events.linear.word_table import WordTable
from tkg.pairs import Candidates
from tkg.records import EVENT_TYPES, ROLES, STATUSES, Argument, Document, Event, Span, Time

NOTHING = -1


class DocumentState:
    """Each stage reads what earlier ones wrote here. Arrays have one row an event unless they say otherwise."""

    def __init__(self, document: Document, times: Sequence[Time]) -> None:
        self.document = document
        self.times = times
        self.word_table = WordTable(document, times)
        self.timing = Timing(times, document.published)
        self.trigger_words = np.zeros(0, int)
        """The words taken for triggers, before their spans are settled."""
        self.set_triggers(document.triggers or ())

    def set_triggers(self, spans: Sequence[Span]) -> None:
        self.spans = sorted(spans)
        self.size = len(spans)
        self.__dict__.pop("mentions", None)
        self.probabilities: dict[str, Array] = {}
        """The probabilities of each attribute's values, by the name of its stage."""
        self.time = np.full(self.size, NOTHING)
        """The likeliest time, however unlikely."""
        self.time_probability = np.zeros(self.size)
        self.time_profile = np.zeros((self.size, self.timing.profile.shape[1]))
        self.linked = np.zeros(self.size, bool)
        self.argument_first = np.full((self.size, len(ROLES)), NOTHING)
        self.argument_last = np.full((self.size, len(ROLES)), NOTHING)
        self.first_mention = np.arange(self.size)
        self.antecedent_probability = np.zeros(self.size)
        self.candidates = Candidates()

    @cached_property
    def mentions(self) -> Mentions:
        return Mentions(self.word_table, self.spans)

    def likeliest(self, attribute: str) -> Array:
        return self.probabilities[attribute].argmax(axis=1)

    def events(self) -> list[Event]:
        if not self.size:
            return []
        types, statuses = self.likeliest("type"), self.likeliest("status")
        return [
            Event(
                event_id(number),
                start,
                end,
                self.document.text[start:end],
                EVENT_TYPES[types[number]],
                STATUSES[statuses[number]],
                linked_time=self.times[self.time[number]].id if self.linked[number] else None,
                same_as=event_id(self.first_mention[number]) if self.first_mention[number] != number else None,
                args=self._arguments(number),
            )
            for number, (start, end) in enumerate(self.spans)
        ]

    def _arguments(self, event: int) -> tuple[Argument, ...]:
        words, text = self.word_table.words, self.document.text
        spans = zip(ROLES, self.argument_first[event].tolist(), self.argument_last[event].tolist(), strict=True)
        found = [(role, words[first].start, words[last].end) for role, first, last in spans if last != NOTHING]
        return tuple(Argument(role, start, end, text[start:end]) for role, start, end in found)


def event_id(position: int) -> str:
    return f"e{position + 1}"


@dataclass(frozen=True)
class Stage:
    """One question, asked of many rows: is this word a trigger, is this time that event's?

    A linear model scores the `lexical` features. Where a stage has a `context`, a small network then decides from
    those scores and from what lies around the row.
    """

    name: str
    classes: int
    rows: Callable[[DocumentState], Array]
    """A matrix of indexes, sorted by its first column; rows that share that column are scored together."""
    lexical: Callable[[DocumentState, Array], list[Keys]]
    context: Callable[[DocumentState, Array, Array], Array] | None
    decide: Callable[[DocumentState, Array, Array], None]
    """Writes the outcome into the state, given the rows and each class's probability."""

    @property
    def scores(self) -> int:
        """How many scores the linear model gives a row."""
        return 1 if self.classes == 2 else self.classes
