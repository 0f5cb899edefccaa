"""The discourse rules. Each states one fact about language and knows nothing of the solver.

A rule sorts an article's pairs into a few cases and judges each case once, so its cost hardly grows with the pairs.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from tkg.ordering import reasons
from tkg.records import LABELS, Analysis, Event, EventType, Label, Status, Time
from tkg.times.interval import Interval
from tkg.zh.connectives import CAUSE_VERB, find_connective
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

_TENSES = {
    ("past", "ongoing"): reasons.PAST_AND_ONGOING,
    ("past", "future"): reasons.PAST_AND_FUTURE,
    ("ongoing", "future"): reasons.ONGOING_AND_FUTURE,
}
_DAY = len("2008-05-12")


class Finding(NamedTuple):
    """What a rule says of a pair."""

    cue: str
    """The kind of case within the rule, such as `earlier day`. Each cue earns its own weights in training."""
    labels: tuple[Label, ...]
    """The relations that the rule allows."""
    reason: str
    features: tuple[str, ...] = ()
    """Properties that many cues share. Each earns one more weight, towards `labels`."""


NO_FINDING = Finding("", LABELS, "")


class Findings(NamedTuple):
    """What a rule says of an article: of candidate i, it says `cases[numbers[i]]`."""

    cases: list[Finding]
    numbers: np.ndarray

    def allowed(self) -> np.ndarray:
        """By candidate and label: whether the rule allows it."""
        return np.array([_allowed(case.labels) for case in self.cases], bool).reshape(-1, len(LABELS))[self.numbers]

    def where(self, test: Callable[[Finding], Any]) -> np.ndarray:
        """By candidate: whether its finding passes the test."""
        return np.array([test(case) for case in self.cases], bool)[self.numbers]


@cache
def _allowed(labels: tuple[Label, ...]) -> tuple[bool, ...]:
    return tuple(label in labels for label in LABELS)


class RuleContext:
    """An article as the rules see it."""

    def __init__(self, analysis: Analysis, type_pairs: Mapping[str, tuple[Label, ...]]) -> None:
        self.analysis, self.events, self.type_pairs = analysis, analysis.events, type_pairs
        self.first, self.second = analysis.candidates.first, analysis.candidates.second
        self.sentences = Sentences(analysis.document.text)
        self.sentence = np.array([self.sentences.index(event.start) for event in self.events], int)

    def by_case(self, traits: Sequence[Hashable], judge: Callable[[Any, Any], Finding]) -> Findings:
        """Call `judge` once for each distinct pair of traits. `traits` has one for each event."""
        known: dict[Hashable, int] = {}
        codes = np.array([known.setdefault(trait, len(known)) for trait in traits], int)
        distinct, numbers = np.unique(codes[self.first] * len(known) + codes[self.second], return_inverse=True)
        kinds = list(known)
        return Findings([judge(kinds[n // len(kinds)], kinds[n % len(kinds)]) for n in distinct.tolist()], numbers)


def first_mentions(events: tuple[Event, ...]) -> dict[str, str]:
    """By event id, the id of the first mention of the same event."""
    first: dict[str, str] = {}
    for event in events:
        first[event.id] = first.get(event.same_as or event.id, event.id)
    return first


def chain_numbers(events: tuple[Event, ...]) -> np.ndarray:
    """By position, a number that the mentions of one event share."""
    chains: dict[str, int] = {}
    return np.array([chains.setdefault(first, len(chains)) for first in first_mentions(events).values()], int)


class _Dating(NamedTuple):
    """All that the time rule looks at in an event."""

    time: str
    name: str
    interval: Interval
    vague: bool
    ongoing: bool
    in_sentence: bool


def argument_time(context: RuleContext) -> Findings:
    """Events are ordered as their times are."""
    times = {time.id: time for time in context.analysis.times if time.earliest or time.latest}

    def dating(event: Event, sentence: int) -> _Dating | None:
        if (time := times.get(event.linked_time or "")) is None:
            return None
        vague, in_sentence = (time.value or "").endswith("_REF"), context.sentences.index(time.start) == sentence
        return _Dating(time.id, time_name(time), Interval.of(time), vague, event.status == "ongoing", in_sentence)

    return context.by_case(list(map(dating, context.events, context.sentence.tolist())), _judge_times)


def _judge_times(a: _Dating | None, b: _Dating | None) -> Finding:
    if a is None or b is None:
        return NO_FINDING
    label: Label = "OVERLAP"
    if a.interval == b.interval:
        cue, reason = "same words" if a.time == b.time else "same time", reasons.SAME_TIME.format(time=a.name)
    elif a.interval.overlaps(b.interval):
        cue, reason = "times meet", reasons.TIMES_OVERLAP.format(one=min(a.name, b.name), other=max(a.name, b.name))
    else:
        earlier, later = (a, b) if a.interval < b.interval else (b, a)
        unit = "hour" if earlier.interval.latest[:_DAY] == later.interval.earliest[:_DAY] else "day"
        label, cue = ("BEFORE", f"earlier {unit}") if earlier is a else ("AFTER", f"later {unit}")
        reason = reasons.TIME_BEFORE.format(earlier=earlier.name, later=later.name)
    if vague := a.vague or b.vague:
        cue = f"vague {cue}"
    if a.ongoing or b.ongoing:
        return Finding(f"{cue}, ongoing", (label,), reason)
    if vague or label == "OVERLAP":
        return Finding(cue, (label,), reason)
    if a.in_sentence and b.in_sentence:
        return Finding(cue, (label,), reason, ("dates apart", "dates stated"))
    return Finding(f"{cue}, carried over", (label,), reason, ("dates apart",))


def time_name(time: Time) -> str:
    exact = time.value and time.value[0].isdigit()
    return f"“{time.text}” ({time.value})" if exact else f"“{time.text}”"


def event_relevance(context: RuleContext) -> Findings:
    """Events of two types stand in the relations that those types had in training."""

    def judge(a: EventType, b: EventType) -> Finding:
        labels = context.type_pairs.get(cue := f"{a} {b}")
        return Finding(cue, labels, reasons.USUAL_FOR_TYPES) if labels else NO_FINDING

    return context.by_case([event.type for event in context.events], judge)


def tense(context: RuleContext) -> Findings:
    """What is past comes before what is going on, and both before what is to come."""

    def judge(a: Status, b: Status) -> Finding:
        if not (reason := _TENSES.get((a, b)) or _TENSES.get((b, a))):
            return NO_FINDING
        features = () if "ongoing" in (a, b) else ("past and future",)
        return Finding(f"{a} {b}", ("BEFORE",) if (a, b) in _TENSES else ("AFTER",), reason, features)

    apart, numbers = context.by_case([event.status for event in context.events], judge)
    together = [case._replace(cue=case.cue + IN_ONE_SENTENCE) if case.cue else case for case in apart]
    one_sentence = context.sentence[context.first] == context.sentence[context.second]
    return Findings(apart + together, numbers + len(apart) * one_sentence)


def connective(context: RuleContext) -> Findings:
    """A connective or a cause verb orders two events that follow each other in one sentence or in two."""
    text, first, second = context.analysis.document.text, context.first, context.second
    near = np.flatnonzero((second == first + 1) & (context.sentence[second] - context.sentence[first] <= 1))
    folded, cases, numbers = fold(text), [NO_FINDING], np.zeros(len(first), int)
    for row, position in zip(near.tolist(), first[near].tolist(), strict=True):
        a, b = context.events[position : position + 2]
        if found := find_connective(folded, (a.start, a.end), (b.start, b.end)):
            template = reasons.CAUSE_VERB if found.kind == CAUSE_VERB else reasons.CONNECTIVE
            reason = template.format(word=text[slice(*found.span)])
            numbers[row] = len(cases)
            cases.append(Finding(found.kind, (found.relation,), reason, ("connective",)))
    return Findings(cases, numbers)


def coreference(context: RuleContext) -> Findings:
    """Two mentions of one event overlap."""
    chains, same = (
        chain_numbers(context.events),
        Finding("same event", ("OVERLAP",), reasons.SAME_EVENT, ("same event",)),
    )
    return Findings([NO_FINDING, same], (chains[context.first] == chains[context.second]).astype(int))


# In the order in which a reason prefers them.
DISCOURSE_RULES: dict[str, Callable[[RuleContext], Findings]] = {
    COREFERENCE: coreference,
    ARGUMENT_TIME: argument_time,
    CONNECTIVE: connective,
    TENSE: tense,
    EVENT_RELEVANCE: event_relevance,
}


def apply_rules(analysis: Analysis, type_pairs: Mapping[str, tuple[Label, ...]]) -> dict[str, Findings]:
    """By name, what each discourse rule says of the candidates."""
    context = RuleContext(analysis, type_pairs)
    return {name: rule(context) for name, rule in DISCOURSE_RULES.items()}
