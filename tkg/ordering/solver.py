"""The best labelling that keeps a set of laws: a pure function of the scores, on a deterministic budget."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from tkg.ordering.intervals import IntervalSearch
from tkg.ordering.labelling import UNKNOWN, Cut, Labelling, Order, Scores, best_labels, timeline_cuts, total

# A document's budget at effort 1: calls of CP-SAT, clauses, and its deterministic time, which is no clock.
_ROUNDS = 10
_CUTS = 1000
_WORK = 0.008


class Solution(NamedTuple):
    labels: Labelling
    proven: bool


def solve(size: int, scores: Scores, required: Labelling, effort: int = 1) -> Solution:
    """The labels with the highest total score that fit a timeline, state all that they imply and include `required`.

    `required` must fit a timeline by itself.
    """
    scores = insisting(scores, required)
    repair = IntervalSearch(size, scores, required).near
    if len(scores) == size * (size - 1) // 2:
        labels, proven = search(size, scores, timeline_cuts, repair, effort)
    else:
        labels, proven = _search_window(size, scores, repair, effort)
    return Solution(labels | required, proven)


def insisting(scores: Scores, required: Labelling) -> Scores:
    """Scores under which no gain pays for leaving a required label, and no required UNKNOWN for a required edge."""
    if not required:
        return scores
    dear = 1 + sum(max(row) - min(row) for row in scores.values())
    insisted = dict(scores)
    for pair, label in required.items():
        insisted[pair] = row = list(scores.get(pair, (0, 0, 0, 0)))
        row[label] += dear if label == UNKNOWN else dear * (len(required) + 1)
    return insisted


def search(
    size: int,
    scores: Scores,
    broken: Callable[[Order], Iterator[Cut]],
    repair: Callable[[Labelling], Labelling],
    effort: int,
) -> Solution:
    """Give CP-SAT the laws that its last answer broke, until it breaks none or cannot beat the repaired answer."""
    best = labels = best_labels(scores)
    room, work = _CUTS * effort, _WORK * effort
    cuts = list(islice(broken(Order(size, labels)), room))
    if not cuts:
        return Solution(labels, True)
    kept, ceiling = repair(labels), total(scores, best)
    loss = ceiling - total(scores, kept)
    if not loss:
        return Solution(kept, True)

    from tkg.ordering.cpsat import Relaxation  # OR-Tools is slow to import, and many documents never need it.

    relaxation = Relaxation(scores, best)
    for _ in range(_ROUNDS * effort):
        relaxation.add(cuts)
        room -= len(cuts)
        outcome = relaxation.solve(loss, work)
        work -= outcome.work
        if outcome.labels is None:
            if outcome.complete:
                return Solution(kept, True)
            break
        labels = outcome.labels
        cuts = list(islice(broken(Order(size, labels)), max(room, 1)))
        if not cuts:
            return Solution(labels, outcome.complete)
        if room <= 0 or work <= 0:
            break
    if labels is not best and ceiling - total(scores, repaired := repair(labels)) < loss:
        kept = repaired
    return Solution(kept, False)


def _search_window(size: int, scores: Scores, repair: Callable[[Labelling], Labelling], effort: int) -> Solution:
    """With only some pairs labelled, a cycle can be too long for a cut to show, so intervals have the last word."""
    best = labels = best_labels(scores)
    if cuts := list(islice(timeline_cuts(Order(size, best)), _CUTS * effort)):
        from tkg.ordering.cpsat import Relaxation

        relaxation = Relaxation(scores, best)
        relaxation.add(cuts)
        labels = relaxation.solve(None, _WORK * effort).labels or best
    labels = repair(labels)
    return Solution(labels, total(scores, labels) == total(scores, best))
