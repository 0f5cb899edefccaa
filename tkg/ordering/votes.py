"""Transitivity as evidence: what the classifier's view of every third event says of a pair."""

import numpy as np

from tkg import window
from tkg.records import Analysis

_MIRRORED = [1, 0, 2, 3]
_SMALLEST = 1e-4
_BLOCK = 100


def vote_features(analysis: Analysis) -> np.ndarray:
    """A row for each candidate (a, b).

    It holds a constant and the four log-probabilities, whose weights are a bias and a temperature; then, for each
    two labels r and s, how often "a r x and x s b" holds over the other events x, and the root of that share.
    """
    position = {event.id: i for i, event in enumerate(analysis.events)}
    first = np.array([position[candidate.source] for candidate in analysis.candidates])
    second = np.array([position[candidate.target] for candidate in analysis.candidates])
    probabilities = np.array([candidate.probabilities for candidate in analysis.candidates])
    shares = np.zeros((len(first), 16))
    reach = window.reach(len(position))
    for start in range(0, len(position), _BLOCK):
        low, high = max(start - reach, 0), min(start + _BLOCK + reach, len(position))
        inside = np.flatnonzero((first >= low) & (second < high))
        a, b = first[inside] - low, second[inside] - low
        wanted = (first[inside] >= start) & (first[inside] < start + _BLOCK)
        shares[inside[wanted]] = _paths(high - low, a, b, probabilities[inside])[a[wanted], :, b[wanted]].reshape(
            -1, 16
        )
    # One more in the divisor: a single third event is a weak witness.
    shares /= shares.sum(axis=1, keepdims=True) + 1
    logs = np.log(np.maximum(probabilities, _SMALLEST))
    return np.hstack([np.ones((len(first), 1)), logs - logs.mean(axis=1, keepdims=True), shares, np.sqrt(shares)])


def _paths(size: int, a: np.ndarray, b: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """At [a, r, b, s], the expected number of events x with "a r x and x s b"."""
    table = np.zeros((size, size, 4))
    table[a, b] = probabilities
    table[b, a] = probabilities[:, _MIRRORED]
    return (table.transpose(0, 2, 1).reshape(-1, size) @ table.reshape(size, -1)).reshape(size, 4, size, 4)
