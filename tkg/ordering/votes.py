"""What the classifier's view of the other pairs says of each pair.

Each vote is a number for each label, and earns a single weight: so few weights can be fitted on a small corpus.
"""

import numpy as np

from tkg import window
from tkg.ordering.labelling import AFTER, BEFORE, MIRRORED, OVERLAP, UNKNOWN
from tkg.ordering.rules import first_mentions
from tkg.ordering.weights import VOTES
from tkg.records import Analysis

_SMALLEST = 1e-3
_BLOCK = 100
_POWER = 8
"""The root of a sum of such powers is nearly the largest term, and a matrix product gives it."""


def votes(analysis: Analysis) -> np.ndarray:
    """By candidate, label and name in `VOTES`."""
    position = {event.id: i for i, event in enumerate(analysis.events)}
    chains = np.array([position[first] for first in first_mentions(analysis.events).values()])
    first = np.array([position[candidate.source] for candidate in analysis.candidates])
    second = np.array([position[candidate.target] for candidate in analysis.candidates])
    probabilities = np.array([candidate.probabilities for candidate in analysis.candidates])
    result = np.zeros((len(first), 4, len(VOTES)))
    reach = window.reach(len(position))
    for start in range(0, len(position), _BLOCK):
        low, high = max(start - reach, 0), min(start + _BLOCK + reach, len(position))
        inside = np.flatnonzero((first >= low) & (second < high))
        cast = _cast(first[inside] - low, second[inside] - low, probabilities[inside], chains[low:high])
        own = (first[inside] >= start) & (first[inside] < start + _BLOCK)
        result[inside[own]] = cast[own]
    return result


def _cast(a: np.ndarray, b: np.ndarray, probabilities: np.ndarray, chains: np.ndarray) -> np.ndarray:
    steps = np.arange(len(chains))
    table = np.zeros((4, len(steps), len(steps)))
    table[:, a, b] = probabilities.T
    table[:, b, a] = probabilities.T[list(MIRRORED)]
    before, after, overlap = table[:UNKNOWN] ** _POWER
    table[OVERLAP, steps, steps] = 1
    unlike = _unlikeness(table)

    # Each kernel says how far one event can stand in for another; the pair then borrows the labels of its stand-ins.
    stand_ins = np.stack(
        [
            chains[:, None] == chains,
            np.exp(-np.abs(steps[:, None] - steps)),
            np.exp(-unlike / 0.015),
            np.exp(-unlike / 0.05),
        ]
    )[:, None]
    pooled = _logs((stand_ins @ table @ stand_ins)[:, :, a, b].T)
    own = _logs(probabilities[:, :, None])

    through_overlap = before @ overlap + (after @ overlap).T
    paths = np.stack([before @ before, through_overlap], axis=2) ** (1 / _POWER)
    between = np.zeros((len(a), 4, 2))
    between[:, BEFORE], between[:, AFTER] = paths[a, b], paths[b, a]
    biases = np.broadcast_to(np.eye(4)[:, OVERLAP:], (len(a), 4, 2))
    return np.concatenate([pooled - own, between, own, biases], axis=2)


def _unlikeness(table: np.ndarray) -> np.ndarray:
    """The mean squared difference of two events' relations to the events that both are paired with."""
    paired = (table.sum(axis=0) > 0).astype(float)
    squares = (table**2).sum(axis=0) @ paired
    products = (table @ table.transpose(0, 2, 1)).sum(axis=0)
    shared = paired @ paired
    return np.where(shared, (squares + squares.T - 2 * products) / np.maximum(shared, 1), np.inf)


def _logs(shares: np.ndarray) -> np.ndarray:
    """Log-probabilities over the labels, less their mean."""
    logs = np.log(shares / np.maximum(shares.sum(axis=1, keepdims=True), 1e-12) + _SMALLEST)
    return logs - logs.mean(axis=1, keepdims=True)
