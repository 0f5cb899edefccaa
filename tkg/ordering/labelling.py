"""The solver's terms. Events are numbered, and a labelling is an array that gives each pair one of four labels."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tkg import window

BEFORE, AFTER, OVERLAP, UNKNOWN = range(4)
"""Positions in `tkg.records.LABELS`."""
NO_LABEL = -1
MIRRORED = np.array([AFTER, BEFORE, OVERLAP, UNKNOWN])
"""By label: the same relation, seen from the pair's other event."""

_BLOCK = 100


class Block(NamedTuple):
    """A run of events that is short enough for square matrices. Its events are numbered from `offset`."""

    offset: int
    size: int
    rows: np.ndarray
    """The numbers of the pairs that lie inside the block."""
    first: np.ndarray
    second: np.ndarray
    own: np.ndarray
    """Which of `rows` this block answers for. Every event that is paired with one of theirs lies inside it."""

    def relations(self, labels: np.ndarray) -> np.ndarray:
        """The label from each event to each other one, or `NO_LABEL`. An event overlaps itself."""
        table = np.full((self.size, self.size), NO_LABEL, np.int8)
        table[self.first, self.second] = inside = labels[self.rows]
        table[self.second, self.first] = MIRRORED[inside]
        table.flat[:: self.size + 1] = OVERLAP
        return table


class Pairs:
    """The pairs to be labelled among `size` events: pair i is `first[i]`, `second[i]`, the smaller number first."""

    def __init__(self, size: int, first: np.ndarray, second: np.ndarray) -> None:
        self.size, self.first, self.second = size, first, second

    def __len__(self) -> int:
        return len(self.first)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return zip(self.first.tolist(), self.second.tolist(), strict=True)

    def select(self, rows: np.ndarray) -> "Pairs":
        return Pairs(self.size, self.first[rows], self.second[rows])

    @cached_property
    def numbers(self) -> dict[tuple[int, int], int]:
        """Each pair's number, by its two events."""
        return {pair: number for number, pair in enumerate(self)}

    @cached_property
    def complete(self) -> bool:
        """Whether every two events that are in some pair are paired with each other, and one block holds them."""
        events = np.count_nonzero(np.bincount(np.concatenate([self.first, self.second])))
        return self.size <= window.ALL_PAIRS_UP_TO and len(self) == events * (events - 1) // 2

    @cached_property
    def blocks(self) -> list[Block]:
        """One block for most documents. A long one has several that overlap, so cost grows with length alone."""
        reach, blocks = window.reach(self.size), []
        for start in range(0, self.size, _BLOCK):
            low, high = max(start - reach, 0), min(start + _BLOCK + 2 * reach, self.size)
            rows = np.flatnonzero((self.first >= low) & (self.second < high))
            first, second = self.first[rows], self.second[rows]
            own = (first >= start) & ((first < start + _BLOCK) | (high == self.size))
            blocks.append(Block(low, high - low, rows, first - low, second - low, own))
            if high == self.size:
                break
        return blocks


def in_text_order(a: int, label: int, b: int) -> tuple[tuple[int, int], int]:
    """The pair and the label that say `a` LABEL `b`."""
    return ((a, b), label) if a < b else ((b, a), int(MIRRORED[label]))


def of_labels(table: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """From a table with a row for each pair and a column for each label, each pair's entry for its own label."""
    return table[np.arange(len(labels)), labels]
