"""Why an edge is what it is, in a few words."""

from collections.abc import Mapping, Sequence

from tkg.ordering.labelling import AFTER, BEFORE, OVERLAP, Order
from tkg.ordering.rules import ARGUMENT_TIME, EVENT_RELEVANCE, TENSE
from tkg.records import LABELS, Candidate, Event, Evidence

CLASSIFIER = "the classifier alone"
_TIPS = 0.2


class Reasons:
    def __init__(self, events: Sequence[Event], numbers: Mapping[str, int], order: Order, rules_are_laws: bool) -> None:
        self._rules_are_laws = rules_are_laws
        self._numbers = numbers
        self._order = order
        self._overruled_times = {event.id for event in events if event.time != event.linked_time}
        self._names = {numbers[event.id]: f"“{event.text}” ({event.id})" for event in events if event.id in numbers}

    def explain(self, candidate: Candidate, evidence: Sequence[Evidence], label: int, decided: str | None) -> str:
        """`decided` is the reason if a correction settled the pair."""
        probabilities = candidate.probabilities
        highest = max(probabilities)
        preferred = label if probabilities[label] == highest else probabilities.index(highest)
        reason = decided or self._rules(candidate, evidence, label, preferred)
        if preferred == label:
            return reason or CLASSIFIER
        return f"{reason or self._third_event(candidate, label)}; overruled the classifier's {LABELS[preferred]}"

    def _rules(self, candidate: Candidate, evidence: Sequence[Evidence], label: int, preferred: int) -> str:
        """What the text says for the label; failing that, a weak rule that tipped it."""
        said, tipped = [], ""
        for one in evidence:
            if LABELS[label] not in one.labels:
                continue
            if one.rule == EVENT_RELEVANCE or (one.rule == TENSE and "ongoing" in one.cue):
                ruled_out = self._rules_are_laws and LABELS[preferred] not in one.labels
                if ruled_out or one.weights[label] - one.weights[preferred] > _TIPS:
                    tipped = tipped or one.because
            elif one.rule != ARGUMENT_TIME or self._overruled_times.isdisjoint((candidate.source, candidate.target)):
                said.append(one.because)
        return "; ".join(said[:2]) or tipped

    def _third_event(self, candidate: Candidate, label: int) -> str:
        order, names = self._order, self._names
        a, b = self._numbers[candidate.source], self._numbers[candidate.target]
        if label == AFTER:
            a, b = b, a
        if label == OVERLAP:
            if shared := (order.meeting[a] & order.meeting[b]) - {a, b}:
                return f"both overlap {names[min(shared)]}"
        elif label in (BEFORE, AFTER):
            if between := order.later[a] & order.earlier[b]:
                return f"{names[min(between)]} comes between them"
            for x in sorted(order.later[a]):
                if bridge := order.meeting[x] & order.earlier[b]:
                    return f"{names[x]} and {names[min(bridge)]}, which overlap, come between them"
            if beside := order.later[a] & order.meeting[b] - {b}:
                return f"{names[a]} is before {names[min(beside)]}, which overlaps {names[b]}"
            if beside := order.meeting[a] & order.earlier[b] - {a}:
                return f"{names[a]} overlaps {names[min(beside)]}, which is before {names[b]}"
        return "fits the order of the other events best"
