"""The few operations that the network is written in.

The network is a set of functions over `Layers`. This class runs them on NumPy arrays; the subclass in
`tkg.training.neural.layers` runs the same functions on tensors, so training and shipped code cannot drift apart.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from tkg.errors import ModelError

Array = Any
"""A NumPy array, or a tensor during training."""

WEIGHTS_FILE = "network.safetensors"
HEAD_WIDTH = 48
NORM_EPSILON = 1e-5


class Layers:
    def __init__(self, weights: dict[str, Array]) -> None:
        self.weights = weights

    @staticmethod
    def load(folder: Path) -> "Layers":
        path = folder / WEIGHTS_FILE
        try:
            return Layers({name: values.astype(np.float32) for name, values in load_file(path).items()})
        except (OSError, SafetensorError) as error:
            raise ModelError(f"{path}: cannot read the weights: {error}") from error

    def weight(self, name: str, shape: tuple[int, ...], mean: float = 0.0, spread: float = 0.0) -> Array:
        """The named weights. Training draws those that do not exist yet from the given normal distribution."""
        found = self.weights[name]
        if found.shape != shape:
            raise ValueError(f"{name} has the shape {found.shape}, not {shape}")
        return found

    def constant(self, values: np.ndarray) -> Array:
        return values

    def rows(self, x: Array, index: np.ndarray) -> Array:
        return x.take(index, axis=0)

    def join(self, parts: Sequence[Array], axis: int = -1) -> Array:
        return np.concatenate(parts, axis)

    def relu(self, x: Array) -> Array:
        return np.maximum(x, 0)

    def softmax(self, x: Array) -> Array:
        return softmax(x)

    def dropout(self, x: Array) -> Array:
        return x

    def affine(self, x: Array, matrix: Array, bias: Array) -> Array:
        y = x.reshape(-1, x.shape[-1]) @ matrix.T
        y += bias
        return y.reshape(*x.shape[:-1], len(bias))

    def standardize(self, x: Array, gain: Array, bias: Array) -> Array:
        y = x - x.sum(-1, keepdims=True) / x.shape[-1]
        y *= (np.einsum("...i,...i->...", y, y)[..., None] / x.shape[-1] + NORM_EPSILON) ** -0.5
        y *= gain
        y += bias
        return y

    def split(self, x: Array, lengths: list[int]) -> Sequence[Array]:
        return [x[start:end] for start, end in pairwise(accumulate(lengths, initial=0))]

    def neighbours(self, x: Array, step: int) -> Array:
        """Each row beside the rows `step` before and after it, as if they lay in a ring."""
        return np.concatenate([np.roll(x, step, 0), x, np.roll(x, -step, 0)], axis=1)

    def mix(self, projected: Array, biases: Sequence[Array]) -> Array:
        """Attention, from rows that hold each head's query, then each one's key, then each one's value."""
        mixed = []
        for run, bias in zip(self.split(projected, [bias.shape[1] for bias in biases]), biases, strict=True):
            queries, keys, values = self.split(run.reshape(len(run), -1, HEAD_WIDTH).swapaxes(0, 1), [len(bias)] * 3)
            shares = self.softmax((queries * HEAD_WIDTH**-0.5) @ keys.swapaxes(1, 2) + bias)
            mixed.append((shares @ values).swapaxes(0, 1).reshape(len(run), -1))
        return self.join(mixed, axis=0)

    def linear(self, name: str, x: Array, width: int, scale: float = 1.0) -> Array:
        matrix = self.weight(f"{name}.matrix", (width, x.shape[-1]), spread=scale * x.shape[-1] ** -0.5)
        return self.affine(x, matrix, self.weight(f"{name}.bias", (width,)))

    def embed(self, name: str, ids: np.ndarray, kinds: int, width: int, spread: float = 0.3) -> Array:
        return self.rows(self.weight(f"{name}.table", (kinds, width), spread=spread), ids)

    def norm(self, name: str, x: Array) -> Array:
        shape = (x.shape[-1],)
        return self.standardize(x, self.weight(f"{name}.gain", shape, mean=1.0), self.weight(f"{name}.bias", shape))

    def attend(self, name: str, x: Array, biases: Sequence[Array]) -> Array:
        """A residual block of self-attention. Each bias is added to the scores of one run of rows, head by head."""
        projected = self.linear(f"{name}.in", self.norm(f"{name}.norm", x), 3 * len(biases[0]) * HEAD_WIDTH)
        return x + self.linear(f"{name}.out", self.mix(projected, biases), x.shape[-1], scale=0.3)

    def refine(self, name: str, x: Array) -> Array:
        """A residual feed-forward block."""
        hidden = self.relu(self.linear(f"{name}.in", self.norm(f"{name}.norm", x), 2 * x.shape[-1]))
        return x + self.linear(f"{name}.out", self.dropout(hidden), x.shape[-1], scale=0.3)


def softmax(x: np.ndarray) -> np.ndarray:
    y = x - x.max(-1, keepdims=True)
    np.exp(y, out=y)
    y /= y.sum(-1, keepdims=True)
    return y
