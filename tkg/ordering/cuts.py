"""Finds the constraints of a timeline that a labelling violates. There are far too many to state them all.

A cut is a clause: a row of literals, of which at least one must hold. The literal `16 * pair + mask` holds when the
pair's label is one of those whose bit is set in the mask. Short rows are padded with 0, which never holds.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tkg.ordering.end_points import EndPoints
from tkg.ordering.labelling import AFTER, BEFORE, OVERLAP, UNKNOWN, Block, Pairs, in_text_order

ANY_LABEL = 0b1111
_OVERLAP = 1 << OVERLAP
_PATHS = 3
"""How many cuts one violated pair gets at a time. With more, the solver needs fewer rounds and each costs more."""


class Literals(NamedTuple):
    """Square tables of literals, by the two events of a block."""

    before: np.ndarray
    not_before: np.ndarray
    overlap: np.ndarray
    not_overlap: np.ndarray
    neither: np.ndarray
    """The row's event is not known to start before the column's ends: it is not before it, nor overlaps it."""

    @classmethod
    def of(cls, block: Block) -> "Literals":
        pair, before, paired = np.zeros((3, block.size, block.size), int)
        pair[block.first, block.second] = pair[block.second, block.first] = 16 * block.rows
        before[block.first, block.second], before[block.second, block.first] = 1 << BEFORE, 1 << AFTER
        paired[before > 0] = 1
        not_before = pair + ANY_LABEL * paired - before
        overlap = _OVERLAP * paired
        return cls(pair + before, not_before, pair + overlap, pair + ANY_LABEL * paired - overlap, not_before - overlap)


class TimelineCuts:
    """The constraints that make a labelling fit a timeline and state all that it implies.

    When every pair has a label, any cycle or implied order of end points shortens, two steps at a time, to one of the
    short cuts below. With only a window of pairs, longer chains are searched for as well.
    """

    def __init__(self, pairs: Pairs) -> None:
        self._pairs = pairs
        self._literals: dict[int, Literals] = {}

    def __call__(self, labels: np.ndarray, firmness: np.ndarray) -> list[np.ndarray]:
        """Violated cuts, or none if there are none. Those through the pairs of highest `firmness` are preferred."""
        cuts = [cut for block in self._pairs.blocks for cut in self._short_cuts(block, labels, firmness)]
        return cuts if cuts or self._pairs.complete else list(_long_cuts(self._pairs, labels))

    def _short_cuts(self, block: Block, labels: np.ndarray, firmness: np.ndarray) -> Iterator[np.ndarray]:
        relations = block.relations(labels)
        firm = np.ones((block.size, block.size), np.float32)
        firm[block.first, block.second] = firm[block.second, block.first] = firmness[block.rows]
        before, overlap = firm * (relations == BEFORE), firm * (relations == OVERLAP)
        starts_before = overlap @ before
        a, b = block.first[block.own], block.second[block.own]
        stated = labels[block.rows[block.own]]

        # a is before x, x overlaps y or is y, and y is before b: then a is before b.
        implied = before @ starts_before > 0
        forward, backward = implied[a, b] & (stated != BEFORE), implied[b, a] & (stated != AFTER)
        first, last = np.concatenate([a[forward], b[backward]]), np.concatenate([b[forward], a[backward]])
        if len(first):
            paths, literal = before[first] * starts_before.T[last], self._literals_of(block)
            row, x = _largest(paths, _PATHS)
            first, last = first[row], last[row]
            y = (overlap[x] * before.T[last]).argmax(axis=1)
            steps = literal.not_before[first, x], literal.neither[x, y], literal.not_before[y, last]
            yield np.stack([*steps, literal.before[first, last]], axis=1)

        # Two events overlap if each is known to start before the other ends.
        implied = starts_before @ overlap > 0
        unstated = implied[a, b] & implied[b, a] & (stated == UNKNOWN)
        if unstated.any():
            a, b, literal = a[unstated], b[unstated], self._literals_of(block)
            columns = [literal.overlap[a, b]]
            for first, last in (a, b), (b, a):
                y = (starts_before[first] * overlap[last]).argmax(axis=1)
                x = (overlap[first] * before.T[y]).argmax(axis=1)
                columns += literal.neither[first, x], literal.not_before[x, y], literal.neither[y, last]
            yield np.stack(columns, axis=1)

    def _literals_of(self, block: Block) -> Literals:
        if block.offset not in self._literals:
            self._literals[block.offset] = Literals.of(block)
        return self._literals[block.offset]


def transitivity_cuts(pairs: Pairs, labels: np.ndarray, firmness: np.ndarray) -> list[np.ndarray]:
    """The paper's weaker constraints: BEFORE is transitive, and so is OVERLAP."""
    cuts = []
    for block in pairs.blocks:
        relations, literal = block.relations(labels), Literals.of(block)
        firm = np.zeros((block.size, block.size), np.float32)
        firm[block.first, block.second] = firm[block.second, block.first] = firmness[block.rows]
        for label, holds, fails in (
            (BEFORE, literal.before, literal.not_before),
            (OVERLAP, np.triu(literal.overlap), literal.not_overlap),
        ):
            related = firm * (relations == label)
            a, b = np.nonzero((related @ related > 0) & (relations != label) & (holds > 0))
            if len(a):
                row, x = _largest(related[a] * related.T[b], _PATHS)
                cuts.append(np.stack([fails[a[row], x], fails[x, b[row]], holds[a[row], b[row]]], axis=1))
    return cuts


def _largest(table: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows and columns of up to `count` of the largest entries above zero in each row. The table is spoiled."""
    every_row, rows, columns = np.arange(len(table)), [], []
    for _ in range(count):
        column = table.argmax(axis=1)
        found = table[every_row, column] > 0
        rows.append(every_row[found])
        columns.append(column[found])
        table[every_row, column] = 0
    return np.concatenate(rows), np.concatenate(columns)


def _long_cuts(pairs: Pairs, labels: np.ndarray) -> Iterator[np.ndarray]:
    """A cycle of any length; if there is none, a cut for each UNKNOWN pair whose label a chain implies."""

    def literal(a: int, b: int, *allowed: int) -> int:
        pair = pairs.numbers[min(a, b), max(a, b)]
        return 16 * pair + sum(1 << in_text_order(a, label, b)[1] for label in allowed)

    def broken(points: list[int]) -> list[int]:
        """The literals that each take an arc out of a path."""
        steps = [(p // 2, q // 2, p % 2) for p, q in pairwise(points) if p // 2 != q // 2]
        return [literal(a, b, AFTER, UNKNOWN, *([OVERLAP] if from_end else [])) for a, b, from_end in steps]

    graph = EndPoints(pairs, labels)
    if graph.cycle:
        yield np.array([broken(graph.cycle)])
        return
    for a, b in pairs.select(labels == UNKNOWN):
        if (label := graph.implied(a, b)) == OVERLAP:
            paths = broken(graph.path(2 * a, 2 * b + 1)) + broken(graph.path(2 * b, 2 * a + 1))
            yield np.array([[*paths, literal(a, b, OVERLAP)]])
        elif label != UNKNOWN:
            first, last = (a, b) if label == BEFORE else (b, a)
            yield np.array([[*broken(graph.path(2 * first + 1, 2 * last)), literal(a, b, label)]])
