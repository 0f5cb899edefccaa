"""The solver's terms: events are numbers, and a labelling gives each pair of them one of four labels."""

from collections.abc import Iterator, Sequence

BEFORE, AFTER, OVERLAP, UNKNOWN = range(4)
"""Positions in `tkg.records.LABELS`."""
MIRRORED = (AFTER, BEFORE, OVERLAP, UNKNOWN)

Pair = tuple[int, int]
"""The smaller number first."""
Labelling = dict[Pair, int]
Scores = dict[Pair, Sequence[int]]
Fact = tuple[Pair, int]
Cut = tuple[Fact, ...]
"""A law that a labelling breaks: when all of the facts but the last hold, the last must hold too."""


def fact(a: int, label: int, b: int) -> Fact:
    return ((a, b), label) if a < b else ((b, a), MIRRORED[label])


def best_labels(scores: Scores) -> Labelling:
    return {pair: row.index(max(row)) for pair, row in scores.items()}


def total(scores: Scores, labels: Labelling) -> int:
    return sum([scores[pair][label] for pair, label in labels.items()])


class Order:
    """A labelling as each event's sets of earlier, later and overlapping events."""

    def __init__(self, size: int, labels: Labelling) -> None:
        self.size = size
        self.labels = labels
        self.earlier: list[set[int]] = [set() for _ in range(size)]
        self.later: list[set[int]] = [set() for _ in range(size)]
        self.meeting: list[set[int]] = [{event} for event in range(size)]
        """An event meets itself."""
        for (a, b), label in labels.items():
            if label == BEFORE:
                self.later[a].add(b)
                self.earlier[b].add(a)
            elif label == AFTER:
                self.later[b].add(a)
                self.earlier[a].add(b)
            elif label == OVERLAP:
                self.meeting[a].add(b)
                self.meeting[b].add(a)

    def earlier_points(self) -> dict[int, list[int]]:
        """For each end point, those that it cannot precede. Event e starts at point 2e and ends at 2e + 1.

        The labels fit a timeline exactly when this graph has no cycle.
        """
        points = {}
        for event in range(self.size):
            points[2 * event] = [2 * other + 1 for other in self.earlier[event]]
            points[2 * event + 1] = [2 * other for other in self.meeting[event]]
        return points


def timeline_cuts(order: Order) -> Iterator[Cut]:
    """The laws of a closed timeline that are broken, the shortest first.

    When every pair has a label and there are none, the labels fit a timeline and all that they imply is stated: any
    cycle or implied order of end points shortens, two steps at a time, to one of these.
    """
    yield from order_cuts(order)
    yield from overlap_cuts(order)


def order_cuts(order: Order) -> Iterator[Cut]:
    yield from chain_cuts(order)
    later, meeting = order.later, order.meeting
    for a, after_a in enumerate(later):
        for y in set().union(*[meeting[x] for x in after_a]) - after_a:
            for b in later[y] - after_a:
                if (implied := fact(a, BEFORE, b))[0] in order.labels:
                    for x in after_a & meeting[y]:
                        yield fact(a, BEFORE, x), fact(x, OVERLAP, y), fact(y, BEFORE, b), implied


def chain_cuts(order: Order) -> Iterator[Cut]:
    """BEFORE is transitive."""
    for a, after_a in enumerate(order.later):
        for x in after_a:
            for b in order.later[x] - after_a:
                if (implied := fact(a, BEFORE, b))[0] in order.labels:
                    yield fact(a, BEFORE, x), fact(x, BEFORE, b), implied


def overlap_cuts(order: Order) -> Iterator[Cut]:
    """Two events overlap if each is known to start before the other ends."""
    later, meeting = order.later, order.meeting
    after_start: dict[int, set[int]] = {}

    def starts_before_end(a: int, b: int) -> tuple[Fact, ...]:
        if a not in after_start:
            after_start[a] = set().union(*[later[x] for x in meeting[a]])
        if after_start[a].isdisjoint(meeting[b]):
            return ()
        y = b if b in after_start[a] else min(after_start[a] & meeting[b])
        x = a if a in order.earlier[y] else min(meeting[a] & order.earlier[y])
        steps = (a, OVERLAP, x), (x, BEFORE, y), (y, OVERLAP, b)
        return tuple(fact(*step) for step in steps if step[0] != step[2])

    for (a, b), label in order.labels.items():
        if label == UNKNOWN and (one := starts_before_end(a, b)) and (other := starts_before_end(b, a)):
            yield *one, *other, ((a, b), OVERLAP)
