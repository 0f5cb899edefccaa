"""The pair classifier: four probabilities for each pair of events."""

import numpy as np

from tkg.events.linear.arrays import ranges
from tkg.events.linear.hashing import Array
from tkg.events.linear.pair_features import context_features, lexical_features
from tkg.events.linear.stages import Reading, Stage, event_id
from tkg.records import LABELS, Candidate
from tkg.window import reach

_STEPS = 10_000


def _pairs(reading: Reading) -> Array:
    """The rows of `tkg.window.pairs`."""
    following = np.arange(1, reading.size + 1)
    return ranges(following, np.minimum(following + reach(reading.size), reading.size))


def _keep(reading: Reading, rows: Array, chances: Array) -> None:
    # Whole steps, at least one each, that add up to one: no label is impossible and the stored numbers are short.
    steps = np.maximum(np.rint(chances * _STEPS), 1).astype(int)
    steps[np.arange(len(steps)), steps.argmax(axis=1)] += _STEPS - steps.sum(axis=1)
    ids = [event_id(position) for position in range(reading.size)]
    pairs = zip(rows.tolist(), (steps / _STEPS).tolist(), strict=True)
    reading.candidates = [Candidate(ids[a], ids[b], *probabilities) for (a, b), probabilities in pairs]


PAIR = Stage("pair", len(LABELS), _pairs, lexical_features, context_features, _keep)
