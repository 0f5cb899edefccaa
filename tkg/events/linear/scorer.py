"""The learned half of a stage, as plain arrays."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from tkg.errors import ModelError
from tkg.events.linear.arrays import softmax
from tkg.events.linear.hashing import Array, Keys
from tkg.events.linear.stages import DocumentState, Stage

# A long document's rows are scored in blocks, to save memory. Each block also looks over the whole document once,
# so their number is bounded.
_BLOCK_ROWS = 8192
_MOST_BLOCKS = 64


def joined(features: list[Keys]) -> Array:
    return np.concatenate([part.keys for part in features], axis=1)


class Linear:
    """One score a class, or a single score where there are two classes."""

    def __init__(self, keys: Array, weights: Array, bias: Array) -> None:
        self.keys, self.weights, self.bias = keys, weights, bias
        # The last row answers for every key that training never saw.
        self._keys = np.append(keys, np.uint32(2**32 - 1))
        self._weights = np.vstack([weights, np.zeros_like(bias)], dtype=np.float32)
        # Keys are sorted hashes, so their top bits lead to within a step or two of them: quicker than bisection.
        bits = len(keys).bit_length() + 2
        self._shift = np.uint32(32 - bits)
        sizes = np.bincount(keys >> self._shift, minlength=1 << bits)
        self._buckets = np.cumsum(sizes) - sizes

    def __call__(self, keys: Array) -> Array:
        wanted = keys.T.ravel()
        places = self._buckets.take(wanted >> self._shift)
        short = np.flatnonzero(self._keys.take(places) < wanted)
        while len(short):
            places[short] += 1
            short = short[self._keys.take(places[short]) < wanted[short]]
        places[self._keys.take(places) != wanted] = -1
        return self._weights.take(places, axis=0).reshape(*keys.T.shape, -1).sum(axis=0) + self.bias


@dataclass(frozen=True)
class Network:
    """One hidden layer of rectified units; it gives one logit a class."""

    hidden: Array
    hidden_bias: Array
    output: Array
    output_bias: Array

    def __call__(self, inputs: Array) -> Array:
        return np.maximum(inputs @ self.hidden + self.hidden_bias, 0) @ self.output + self.output_bias


def linear_probabilities(scores: Array) -> Array:
    """Class probabilities from one-against-the-rest scores."""
    if scores.shape[1] == 1:
        return softmax(np.hstack([np.zeros_like(scores), scores]))
    return softmax(-np.logaddexp(0, -scores))


@dataclass(frozen=True)
class Scorer:
    stage: Stage
    linear: Linear
    network: Network | None

    def run(self, state: DocumentState) -> None:
        rows = self.stage.rows(state)
        if len(rows):
            step = max(_BLOCK_ROWS, len(rows) // _MOST_BLOCKS)
            cuts = sorted({*np.searchsorted(rows[:, 0], rows[::step, 0]).tolist(), len(rows)})
            probabilities = [self._probabilities(state, rows[start:stop]) for start, stop in pairwise(cuts)]
            self.stage.decide(state, rows, np.concatenate(probabilities))

    def _probabilities(self, state: DocumentState, rows: Array) -> Array:
        scores = self.linear(joined(self.stage.lexical(state, rows)))
        if self.network is None or self.stage.context is None:
            return linear_probabilities(scores)
        inputs = self.stage.context(state, rows, scores)
        if inputs.shape[1] != len(self.network.hidden):
            raise ModelError(f"{self.stage.name}.hidden has the wrong shape, {self.network.hidden.shape}")
        return softmax(self.network(inputs))
