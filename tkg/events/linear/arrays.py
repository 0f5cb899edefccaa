"""Array steps that the feature extractors share."""

import numpy as np

from tkg.events.linear.hashing import Array

_STEPS = np.array([1, 2, 3, 4, 5, 7, 10, 15, 25])


def table(*columns: Array) -> Array:
    """Vectors and matrices side by side, as the input of a network."""
    return np.concatenate([part[:, None] if part.ndim == 1 else part for part in columns], axis=1, dtype=np.float32)


def ranges(starts: Array, stops: Array) -> Array:
    """A row `(i, value)` for each value from `starts[i]` up to `stops[i]`."""
    sizes = np.maximum(stops - starts, 0)
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return np.stack([owners, np.arange(len(owners)) + (starts + sizes - np.cumsum(sizes))[owners]], axis=1)


def bucket(distances: Array) -> Array:
    """Small distances as they are and larger ones ever more roughly, with their sign."""
    return np.sign(distances) * np.searchsorted(_STEPS, np.abs(distances), side="right")


def one_hot(values: Array, size: int) -> Array:
    """Values past either end count as that end."""
    return np.minimum(np.maximum(values, 0), size - 1)[:, None] == np.arange(size)


def softmax(scores: Array) -> Array:
    raised = np.exp(scores - scores.max(axis=1, keepdims=True))
    return raised / raised.sum(axis=1, keepdims=True)


def sigmoid(scores: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(scores / 2)


def shifted(values: Array, step: int) -> Array:
    """For each row, the row `step` further on; zeros where there is none."""
    moved = np.zeros_like(values)
    if step > 0:
        moved[:-step] = values[step:]
    else:
        moved[-step:] = values[:step]
    return moved


class Groups:
    """Rows that share a value, such as the candidates of one event."""

    def __init__(self, values: Array) -> None:
        self._order = np.argsort(values, kind="stable")
        ordered = values[self._order]
        opens = np.ones(len(values), bool)
        opens[1:] = ordered[1:] != ordered[:-1]
        self._starts = np.flatnonzero(opens)
        self._group = np.empty(len(values), np.intp)
        self._group[self._order] = np.cumsum(opens) - 1

    @property
    def sizes(self) -> Array:
        return np.bincount(self._group)[self._group]

    def max(self, scores: Array) -> Array:
        """For each row, the highest score of its group."""
        return np.maximum.reduceat(scores[self._order], self._starts)[self._group]

    def sum(self, scores: Array) -> Array:
        return np.add.reduceat(scores[self._order], self._starts)[self._group]

    def others(self, scores: Array) -> Array:
        """For each row of a matrix, the mean of the other rows in its group; zeros where it is alone."""
        return (self.sum(scores) - scores) / np.maximum(self.sizes - 1, 1)[:, None]

    def relative_scores(self, scores: Array) -> Array:
        """How each row's scores stand among those of its group."""
        behind = scores - self.max(scores)
        raised = np.exp(behind)
        return table(scores, behind, raised / self.sum(raised), behind == 0)

    def best(self, scores: Array) -> Array:
        """The row with the highest score in each group, the first among equals."""
        return np.lexsort((-scores, self._group))[self._starts]


def scores_at(rows: Array, scores: Array, step: int) -> Array:
    """For sorted rows `(event, candidate)`, what the event `step` further on gave the same candidate, or zeros."""
    keys = (rows[:, 0] << 32) + rows[:, 1]
    wanted = keys + (step << 32)
    found = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return scores[found] * (keys[found] == wanted)[:, None]
