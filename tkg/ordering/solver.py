"""The best labelling that keeps a set of laws: a pure function of the scores, on a deterministic budget."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from tkg.ordering.intervals import IntervalSearch
from tkg.ordering.labelling import UNKNOWN, Cut, Labelling, Order, Scores, best_labels, timeline_cuts, total

_ROUNDS = 3
_CUTS = 150
_WORK = 0.002


class Solution(NamedTuple):
    labels: Labelling
    proven: bool


def solve(size: int, scores: Scores, required: Labelling, effort: int = 1) -> Solution:
    """The labels with the highest total score that fit a timeline, state all that they imply and include `required`.

    `required` must fit a timeline by itself.
    """
    scores = insisting(scores, required)
    repair = IntervalSearch(size, scores, required).near
    all_pairs = len(scores) == size * (size - 1) // 2
    labels, proven = search(size, scores, timeline_cuts, repair, effort, cuts_suffice=all_pairs)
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
    cuts_suffice: bool = True,
) -> Solution:
    """Give CP-SAT the laws that its last answer broke, until it breaks none or cannot beat the repaired answer.

    Unless `cuts_suffice`, labels may be unlawful with no cut to show it, and only repaired ones are returned.
    """
    best = labels = best_labels(scores)
    room, work = _CUTS * effort, _WORK * effort
    cuts = list(islice(broken(Order(size, labels)), room))
    if cuts_suffice and not cuts:
        return Solution(labels, True)
    kept, ceiling = repair(labels), total(scores, best)
    loss = ceiling - total(scores, kept)
    if not loss or not cuts:
        return Solution(kept, not loss)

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
        if cuts_suffice and not cuts:
            return Solution(labels, outcome.complete)
        if not cuts or room <= 0 or work <= 0:
            break
    if labels is not best and ceiling - total(scores, repaired := repair(labels)) < loss:
        kept = repaired
    return Solution(kept, False)
