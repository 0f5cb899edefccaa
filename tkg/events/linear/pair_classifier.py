"""The pair classifier: four probabilities for each pair of events."""

import numpy as np

from tkg.events.linear.hashing import Array
from tkg.events.linear.pair_features import context_features, lexical_features
from tkg.events.linear.stages import DocumentState, Stage, event_id
from tkg.pairs import Candidates, window_pairs
from tkg.records import LABELS

_STEPS = 10_000


def _pairs(state: DocumentState) -> Array:
    return np.stack(window_pairs(state.size), axis=1)


def _keep(state: DocumentState, rows: Array, probabilities: Array) -> None:
    # Whole steps, at least one each, that add up to one: no label is impossible and the stored numbers are short.
    steps = np.maximum(np.rint(probabilities * _STEPS), 1).astype(int)
    steps[np.arange(len(steps)), steps.argmax(axis=1)] += _STEPS - steps.sum(axis=1)
    ids = [event_id(position) for position in range(state.size)]
    state.candidates = Candidates(ids, rows[:, 0], rows[:, 1], steps / _STEPS)


PAIR = Stage("pair", len(LABELS), _pairs, lexical_features, context_features, _keep)
