"""The cuts found so far, as the linear inequalities of a 0/1 program.

Variable `4 * pair + label` is 1 when the pair leaves its cheapest label for that one, so nearly all stay 0.
"""

from typing import NamedTuple

import numpy as np

from tkg.ordering.cuts import ANY_LABEL

_BITS = (np.arange(ANY_LABEL + 1)[:, None] >> np.arange(4) & 1).astype(bool)


class Matrix(NamedTuple):
    """Sparse inequalities. In each row, the sum of `sign` times the variable of `column` is at least `least`."""

    row: np.ndarray
    column: np.ndarray
    sign: np.ndarray
    least: np.ndarray


class Program:
    """Row i, for each pair i, lets it take only one label; that row has no entries in `cuts`. The cuts' rows follow."""

    def __init__(self, costs: np.ndarray) -> None:
        self.costs = costs
        """By pair and label: what the label loses against the pair's best."""
        self.cheapest = costs.argmin(axis=1)
        self.cuts = Matrix(np.zeros(0, int), np.zeros(0, int), np.zeros(0), np.full(len(costs), -1.0))

    def add(self, batches: list[np.ndarray]) -> None:
        parts, rows = [self.cuts], len(self.cuts.least)
        for cuts in batches:
            pair, mask = cuts >> 4, cuts & ANY_LABEL
            # A literal that the cheapest label satisfies is 1 less the variables of the labels that do not.
            holds = mask >> self.cheapest[pair] & 1
            entry, label = np.divmod(np.flatnonzero(_BITS[mask ^ holds * ANY_LABEL]), 4)
            column, sign = 4 * pair.ravel()[entry] + label, 1.0 - 2 * holds.ravel()[entry]
            parts.append(Matrix(rows + entry // cuts.shape[1], column, sign, 1.0 - holds.sum(axis=1)))
            rows += len(cuts)
        self.cuts = Matrix(*map(np.concatenate, zip(*parts, strict=True)))

    def restricted(self, free: np.ndarray) -> tuple[np.ndarray, np.ndarray, Matrix]:
        """The program with all but the `free` variables held at 0, without the rows that then always hold.

        Returns the numbers of the rows and of the variables that are left, and the matrix in their positions.
        """
        row, column, sign, least = self.cuts
        entries = np.flatnonzero(free[column])
        row, column, sign = row[entries], column[entries], sign[entries]
        binding = -np.bincount(row[sign < 0], minlength=len(least)) < least
        entries = binding[row]
        row, column, sign = row[entries], column[entries], sign[entries]

        variables = np.flatnonzero(np.bincount(column))
        binding[: len(self.costs)] = np.bincount(variables >> 2, minlength=len(self.costs)) > 1
        rivals = variables[binding[variables >> 2]]
        row, column = np.concatenate([rivals >> 2, row]), np.concatenate([rivals, column])
        sign = np.concatenate([np.full(len(rivals), -1.0), sign])
        rows = np.flatnonzero(binding)
        return rows, variables, Matrix(_position(rows, row), _position(variables, column), sign, least[rows])

    def labels(self, chosen: np.ndarray) -> np.ndarray:
        """The labelling in which just these variables are 1."""
        labels = self.cheapest.copy()
        labels[chosen >> 2] = chosen & 3
        return labels


def _position(among: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    positions = np.empty(among[-1] + 1 if len(among) else 0, int)
    positions[among] = np.arange(len(among))
    return positions[numbers]
