"""The discourse rules. Each states one fact about language and knows nothing of the solver."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from tkg.records import Analysis, DateCorrection, Event, Label, Time
from tkg.zh.connectives import find_connective
from tkg.zh.script import fold
from tkg.zh.sentences import Sentences

ARGUMENT_TIME = "time"
EVENT_RELEVANCE = "relevance"
TENSE = "tense"
CONNECTIVE = "connective"
COREFERENCE = "coreference"
TRANSITIVITY = "transitivity"
RULES = (TRANSITIVITY, ARGUMENT_TIME, EVENT_RELEVANCE, TENSE, CONNECTIVE, COREFERENCE)
"""The names that `without` takes."""

IN_ONE_SENTENCE = ", one sentence"
"""Ends the cue of a tense finding whose events share a sentence."""

_TENSES = {"past": (0, "past"), "ongoing": (1, "ongoing"), "future": (2, "still to come")}
_DAY = len("2008-05-12")


class Finding(NamedTuple):
    """What a rule says of the pair at `position` among the candidates."""

    position: int
    cue: str
    labels: tuple[Label, ...]
    because: str
    merits: tuple[str, ...] = ()
    """The grounds, shared by many cues, on which its label may deserve more trust. Each earns one weight."""


class Story:
    """A document as the rules see it."""

    def __init__(self, analysis: Analysis, type_pairs: Mapping[str, tuple[Label, ...]]) -> None:
        self.text = analysis.document.text
        self.type_pairs = type_pairs
        events = {event.id: event for event in analysis.events}
        self.pairs = [(events[candidate.source], events[candidate.target]) for candidate in analysis.candidates]
        sentences = Sentences(self.text)
        self.sentence = {event.id: sentences.index(event.start) for event in analysis.events}
        self.next = {a.id: b.id for a, b in zip(analysis.events, analysis.events[1:], strict=False)}
        self.time = bounded_times(analysis)
        self.dated_in_sentence = {e for e, time in self.time.items() if sentences.index(time.start) == self.sentence[e]}
        self.first_mention = first_mentions(analysis.events)


def bounded_times(analysis: Analysis) -> dict[str, Time]:
    """By event id, the linked times that have a place on the calendar."""
    times = {time.id: time for time in analysis.times if time.earliest or time.latest}
    return {event.id: times[event.linked_time] for event in analysis.events if event.linked_time in times}


def first_mentions(events: tuple[Event, ...]) -> dict[str, str]:
    first: dict[str, str] = {}
    for event in events:
        first[event.id] = first.get(event.same_as or event.id, event.id)
    return first


def type_pair(a: Event, b: Event) -> str:
    return f"{a.type} {b.type}"


def argument_time(story: Story) -> Iterator[Finding]:
    """Events are ordered as their times are."""
    compared: dict[tuple[str, str], tuple[str, Label, str]] = {}
    for position, (a, b) in enumerate(story.pairs):
        if (x := story.time.get(a.id)) and (y := story.time.get(b.id)):
            if (x.id, y.id) not in compared:
                compared[x.id, y.id] = _compare(x, y)
            cue, label, because = compared[x.id, y.id]
            if "ongoing" in (a.status, b.status):
                yield Finding(position, f"{cue}, ongoing", (label,), because)
            elif label == "OVERLAP" or is_vague(x) or is_vague(y):
                yield Finding(position, cue, (label,), because)
            elif a.id in story.dated_in_sentence and b.id in story.dated_in_sentence:
                yield Finding(position, cue, (label,), because, ("dates apart", "dates stated"))
            else:
                yield Finding(position, f"{cue}, carried over", (label,), because, ("dates apart",))


def order_of(x: Time | DateCorrection, y: Time | DateCorrection) -> Label:
    if x.latest and y.earliest and x.latest < y.earliest:
        return "BEFORE"
    return "AFTER" if y.latest and x.earliest and y.latest < x.earliest else "OVERLAP"


def is_vague(time: Time) -> bool:
    return time.value is not None and time.value.endswith("_REF")


def _compare(x: Time, y: Time) -> tuple[str, Label, str]:
    vague = "vague " if is_vague(x) or is_vague(y) else ""
    if (label := order_of(x, y)) != "OVERLAP":
        first, second = (x, y) if label == "BEFORE" else (y, x)
        unit = "hour" if str(first.latest)[:_DAY] == str(second.earliest)[:_DAY] else "day"
        cue = f"{vague}{'earlier' if first is x else 'later'} {unit}"
        return cue, label, f"{time_named(x)} is {label.lower()} {time_named(y)}"
    if (x.earliest, x.latest) == (y.earliest, y.latest):
        return f"{vague}same {'words' if x is y else 'time'}", "OVERLAP", f"both are dated {time_named(x)}"
    return f"{vague}times meet", "OVERLAP", f"{time_named(x)} overlaps {time_named(y)}"


def time_named(time: Time) -> str:
    exact = time.value and time.value[0].isdigit()
    return f"“{time.text}” ({time.value})" if exact else f"“{time.text}”"


def event_relevance(story: Story) -> Iterator[Finding]:
    """Events of two types stand in the relations that those types had in training."""
    for position, (a, b) in enumerate(story.pairs):
        cue = type_pair(a, b)
        if labels := story.type_pairs.get(cue):
            yield Finding(position, cue, labels, f"usual for {a.type} and {b.type}")


def tense(story: Story) -> Iterator[Finding]:
    """What is past comes before what is going on, and both before what is to come."""
    for position, (a, b) in enumerate(story.pairs):
        if a.status != b.status and (x := _TENSES.get(a.status)) and (y := _TENSES.get(b.status)):
            near = IN_ONE_SENTENCE if story.sentence[a.id] == story.sentence[b.id] else ""
            label: Label = "BEFORE" if x < y else "AFTER"
            because = f"“{a.text}” is {x[1]}, “{b.text}” {y[1]}"
            merits = () if "ongoing" in (a.status, b.status) else ("past and future",)
            yield Finding(position, f"{a.status} {b.status}{near}", (label,), because, merits)


def connective(story: Story) -> Iterator[Finding]:
    """A connective or a cause verb orders two events that follow each other in one sentence or in two."""
    folded = fold(story.text)
    for position, (a, b) in enumerate(story.pairs):
        if story.next.get(a.id) != b.id or story.sentence[b.id] - story.sentence[a.id] > 1:
            continue
        if found := find_connective(folded, (a.start, a.end), (b.start, b.end)):
            noun = "cause verb" if found.kind == "cause verb" else "connective"
            because = f"the {noun} “{story.text[slice(*found.span)]}”"
            yield Finding(position, found.kind, (found.relation,), because, ("connective",))


def coreference(story: Story) -> Iterator[Finding]:
    """Two mentions of one happening overlap."""
    for position, (a, b) in enumerate(story.pairs):
        if story.first_mention[a.id] == story.first_mention[b.id]:
            because = f"“{a.text}” and “{b.text}” are the same event"
            yield Finding(position, "same event", ("OVERLAP",), because, ("same event",))


# In the order in which a reason prefers them.
DISCOURSE_RULES: dict[str, Callable[[Story], Iterator[Finding]]] = {
    COREFERENCE: coreference,
    ARGUMENT_TIME: argument_time,
    CONNECTIVE: connective,
    TENSE: tense,
    EVENT_RELEVANCE: event_relevance,
}
