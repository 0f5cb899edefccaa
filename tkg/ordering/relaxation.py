"""A lower bound on the program's cost, from its linear relaxation. It tells which labels CP-SAT need not consider.

Each cut gets a price (a Lagrange multiplier) by the primal-dual hybrid gradient method with diagonal steps. The method
need not converge for the bound to be true: any prices give one, and better prices a higher one.
"""

import numpy as np

from tkg.ordering.program import Program

_ITERATIONS = 25
_PRICE_SCALE = 20.0
"""About how large a price is against a variable, which sets the balance of their steps."""
_OVERSHOOT = 1.8
_NEAR = 200
"""Only variables whose reduced cost is below this take part in the iterations."""
_GRID = 64
"""Prices are multiples of 1/64, so the bound is summed without rounding error."""


class Relaxation:
    """Any labelling that keeps the program's cuts costs at least `bound` plus the `reduced_costs` of its labels."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._values = np.zeros(program.costs.size)
        self._prices = np.zeros(0)
        self.bound = 0.0
        self.reduced_costs = program.costs.astype(float)
        """By pair and label. Each pair has a label at 0."""

    def improve(self) -> np.ndarray:
        """Iterate on from the last prices, and return the nearest labelling to the fractional solution."""
        program, cuts = self._program, self._program.cuts
        rows, variables, (row, column, sign, least) = program.restricted(self._promising())
        step = 1 / (_PRICE_SCALE * np.bincount(column))
        price_step = _PRICE_SCALE / np.maximum(np.bincount(row, minlength=len(rows)), 1)
        costs, least = program.costs.ravel()[variables] * step, least * price_step
        pull, push = sign * step[column], sign * price_step[row]
        values = self._values[variables]
        prices = np.concatenate([self._prices, np.zeros(len(cuts.least) - len(self._prices))])[rows]
        for _ in range(_ITERATIONS):
            next_values = values - costs + np.bincount(column, prices[row] * pull, len(variables))
            next_values = np.minimum(np.maximum(next_values, 0.0), 1.0)
            change = next_values - values
            next_prices = prices + least - np.bincount(row, (next_values + change)[column] * push, len(rows))
            next_prices = np.maximum(next_prices, 0.0)
            values += _OVERSHOOT * change
            prices += _OVERSHOOT * (next_prices - prices)

        self._values, self._prices = np.zeros(program.costs.size), np.zeros(len(cuts.least))
        self._values[variables], self._prices[rows] = next_values, np.floor(next_prices * _GRID) / _GRID
        self._update_bound()
        taken = np.bincount(variables >> 2, next_values)[variables >> 2]
        chosen = np.flatnonzero(next_values > 1 - taken)
        return program.labels(variables[chosen[np.argsort(next_values[chosen], kind="stable")]])

    def _promising(self) -> np.ndarray:
        """The variables that are in use or nearly worth using, and the best way to meet each cut."""
        row, column, sign, least = self._program.cuts
        reduced = self.reduced_costs.ravel()
        meeting = np.flatnonzero(sign > 0)
        row, column = row[meeting], column[meeting]
        lowest = np.full(len(least), np.inf)
        np.minimum.at(lowest, row, reduced[column])
        promising = self._values > 0
        promising[column[reduced[column] <= np.where(least > 0, np.maximum(lowest, _NEAR), _NEAR)[row]]] = True
        return promising

    def _update_bound(self) -> None:
        """The rows that give a pair one label need no price here: each pair simply takes its cheapest label."""
        costs, (row, column, sign, least) = self._program.costs, self._program.cuts
        reduced = costs - np.bincount(column, self._prices[row] * sign, costs.size).reshape(costs.shape)
        lowest = np.minimum(np.minimum(reduced[:, 0], reduced[:, 1]), np.minimum(reduced[:, 2], reduced[:, 3]))
        self.bound = float(self._prices[len(costs) :] @ least[len(costs) :] + lowest.sum())
        self.reduced_costs = reduced - lowest[:, None]
