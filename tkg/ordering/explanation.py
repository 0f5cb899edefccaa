"""Chooses the reason for each edge: a correction, a rule, a third event, or else the classifier."""

from collections.abc import Iterator, Mapping

import numpy as np

from tkg.ordering import reasons
from tkg.ordering.labelling import AFTER, BEFORE, OVERLAP, UNKNOWN, Pairs, of_labels
from tkg.ordering.rules import ARGUMENT_TIME, EVENT_RELEVANCE, Findings
from tkg.records import Analysis

_WEAK = (reasons.PAST_AND_ONGOING, reasons.ONGOING_AND_FUTURE)
"""These, like the relevance rule, are often wrong. They are a reason only where they tipped the choice."""
_TIPS = 0.2
"""How much more weight a rule must give a label than the classifier's favourite, to count as having tipped it."""
_OVERRULED = (
    "", reasons.OVERRULED_REVERSE, reasons.OVERRULED_ORDER, reasons.OVERRULED_OVERLAP, reasons.OVERRULED_UNKNOWN,
)  # fmt: skip
_WHAT_WAS_OVERRULED = np.array([[0, 1, 3, 4], [1, 0, 3, 4], [2, 2, 0, 4], [0, 0, 0, 0]])
"""Positions in `_OVERRULED`, by the chosen label and the classifier's."""


class Explanation:
    """Gives each labelled candidate of a dated analysis the first reason that is offered for it."""

    def __init__(self, analysis: Analysis, labels: np.ndarray) -> None:
        self._events, candidates = analysis.events, analysis.candidates
        self._pairs, self._labels = Pairs(len(analysis.events), candidates.first, candidates.second), labels
        favourite = candidates.probabilities.argmax(axis=1)
        as_likely = of_labels(candidates.probabilities, labels) == of_labels(candidates.probabilities, favourite)
        self._favourite = np.where(as_likely, labels, favourite)
        self._texts = {reasons.CLASSIFIER: 0}
        self._numbers = np.zeros(len(labels), int)
        self._waiting = labels != UNKNOWN

    def offer(self, row: int, reason: str) -> None:
        if self._waiting[row]:
            self._numbers[row], self._waiting[row] = self._number(reason), False

    def offer_rules(self, findings: Mapping[str, Findings], added: Mapping[str, np.ndarray], hard: bool) -> None:
        """What the text says for a label; failing that, a weak rule that tipped it. `hard` rules are constraints."""
        labels, favourite = self._labels, self._favourite
        dropped = np.array([event.time != event.linked_time for event in self._events], bool)
        tipping = []
        for rule, found in findings.items():
            allowed = found.allowed()
            agrees = of_labels(allowed, labels) & found.where(lambda finding: finding.reason)
            if rule == ARGUMENT_TIME:
                agrees &= ~(dropped[self._pairs.first] | dropped[self._pairs.second])
            weak = found.where(lambda finding: finding.reason in _WEAK) | (rule == EVENT_RELEVANCE)
            self._offer_findings(found, agrees & ~weak)
            if len(rows := np.flatnonzero(agrees & weak & (labels != favourite))):
                gain = added[rule][rows, labels[rows]] - added[rule][rows, favourite[rows]]
                tipped = np.zeros(len(labels), bool)
                tipped[rows] = ~allowed[rows, favourite[rows]] if hard else gain > _TIPS
                tipping.append((found, tipped))
        for found, tipped in tipping:
            self._offer_findings(found, tipped)

    def finish(self) -> tuple[np.ndarray, list[str]]:
        """For each candidate that is not UNKNOWN, a position among the distinct reasons; and those reasons."""
        for row, reason in self._third_events(self._waiting & (self._labels != self._favourite)):
            self.offer(row, reason)
        codes = self._numbers * len(_OVERRULED) + _WHAT_WAS_OVERRULED[self._labels, self._favourite]
        distinct, numbers = np.unique(codes[self._labels != UNKNOWN], return_inverse=True)
        texts, parts = list(self._texts), (divmod(code, len(_OVERRULED)) for code in distinct.tolist())
        return numbers, [f"{texts[text]}; {_OVERRULED[note]}" if note else texts[text] for text, note in parts]

    def _number(self, reason: str) -> int:
        return self._texts.setdefault(reason, len(self._texts))

    def _offer_findings(self, found: Findings, wanted: np.ndarray) -> None:
        if len(rows := np.flatnonzero(wanted & self._waiting)):
            numbers = np.array([self._number(case.reason) for case in found.cases])
            self._numbers[rows], self._waiting[rows] = numbers[found.numbers[rows]], False

    def _third_events(self, wanted: np.ndarray) -> Iterator[tuple[int, str]]:
        """For each of the `wanted` pairs, an event whose relations to both speak for its label, if there is one."""
        for block in self._pairs.blocks if wanted.any() else ():
            inside = np.flatnonzero(wanted[block.rows] & block.own)
            rows, a, b = block.rows[inside], block.first[inside], block.second[inside]
            labels, relations = self._labels[rows], block.relations(self._labels)
            np.fill_diagonal(relations, UNKNOWN)
            from_earlier = relations[np.where(labels == AFTER, b, a)]
            from_later = relations[np.where(labels == AFTER, a, b)]
            unexplained = np.ones(len(rows), bool)
            for template, applies, one, other in (
                (reasons.BOTH_OVERLAP, labels == OVERLAP, OVERLAP, OVERLAP),
                (reasons.EVENT_BETWEEN, labels != OVERLAP, BEFORE, AFTER),
                (reasons.OVERLAPS_LATER, labels != OVERLAP, BEFORE, OVERLAP),
                (reasons.OVERLAPS_EARLIER, labels != OVERLAP, OVERLAP, AFTER),
            ):
                thirds = (from_earlier == one) & (from_later == other)
                found = thirds.any(axis=1) & applies & unexplained
                unexplained &= ~found
                for row, third in zip(rows[found].tolist(), thirds[found].argmax(axis=1).tolist(), strict=True):
                    event = self._events[block.offset + third]
                    yield row, template.format(text=event.text, id=event.id)
        for row in np.flatnonzero(wanted & self._waiting).tolist():
            yield row, reasons.FITS_THE_REST
