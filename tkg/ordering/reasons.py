"""Why an edge is what it is, in a few words."""

from collections.abc import Mapping, Sequence

from tkg.ordering.labelling import AFTER, BEFORE, OVERLAP, Order
from tkg.ordering.rules import ARGUMENT_TIME, EVENT_RELEVANCE
from tkg.records import LABELS, Candidate, Event, Evidence

CLASSIFIER = "the classifier alone"


class Reasons:
    def __init__(self, events: Sequence[Event], numbers: Mapping[str, int], order: Order) -> None:
        self._numbers = numbers
        self._order = order
        self._overruled_times = {event.id for event in events if event.time != event.linked_time}
        self._names: dict[int, str] = {}
        for event in events:
            if event.id in numbers:
                self._names.setdefault(numbers[event.id], f"“{event.text}” ({event.id})")

    def explain(self, candidate: Candidate, evidence: Sequence[Evidence], label: int, decided: str | None) -> str:
        """`decided` is the reason if a correction settled the pair."""
        probabilities = candidate.probabilities
        overruled = probabilities[label] < max(probabilities)
        reason = decided or self._rule(candidate, evidence, label, overruled)
        if not overruled:
            return reason or CLASSIFIER
        reason = reason or self._third_event(candidate, label)
        return f"{reason}; overruled the classifier's {LABELS[probabilities.index(max(probabilities))]}"

    def _rule(self, candidate: Candidate, evidence: Sequence[Evidence], label: int, overruled: bool) -> str | None:
        for one in evidence:
            if one.rule == EVENT_RELEVANCE:
                odds = candidate.probabilities
                if overruled and one.weights[label] - one.weights[odds.index(max(odds))] > 0.3:
                    return one.because
            elif LABELS[label] in one.labels and (
                one.rule != ARGUMENT_TIME or self._overruled_times.isdisjoint((candidate.source, candidate.target))
            ):
                return one.because
        return None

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
            if beside := order.later[a] & order.meeting[b] - {b}:
                return f"{names[a]} is before {names[min(beside)]}, which overlaps {names[b]}"
            if beside := order.meeting[a] & order.earlier[b] - {a}:
                return f"{names[a]} overlaps {names[min(beside)]}, which is before {names[b]}"
        return "fits the order of the other events best"
