"""The network's operations on tensors, so that it can be trained."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from torch.nn import functional

from tkg.events.neural.layers import NORM_EPSILON, WEIGHTS_FILE, Array, Layers

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_HAS_BFLOAT16 = (
    torch.cuda.is_bf16_supported(including_emulation=False)
    if DEVICE.type == "cuda"
    else any(map(torch.cpu.get_capabilities().get, ("avx512_bf16", "amx_bf16", "bf16")))
)
PRECISION = torch.bfloat16 if _HAS_BFLOAT16 else torch.float32
"""Where bfloat16 has to be emulated, it is seven times as slow as float32."""


class TorchLayers(Layers):
    """Weights come into being when the network first asks for them."""

    def __init__(self, weights: dict[str, Array] | None = None) -> None:
        super().__init__({name: _trainable(torch.as_tensor(values)) for name, values in (weights or {}).items()})
        self.dropout_rate = 0.0

    def save(self, folder: Path) -> None:
        """Half precision is enough to run on, and halves the file."""
        save_file({name: weight.detach().half() for name, weight in self.weights.items()}, folder / WEIGHTS_FILE)

    def weight(self, name: str, shape: tuple[int, ...], mean: float = 0.0, spread: float = 0.0) -> Array:
        if name not in self.weights:
            self.weights[name] = _trainable(mean + spread * torch.randn(shape))
        return self.weights[name]

    def constant(self, values: np.ndarray) -> Array:
        return torch.as_tensor(values, device=DEVICE)

    def rows(self, x: Array, index: np.ndarray) -> Array:
        return x.index_select(0, self.constant(index.flatten())).reshape(*index.shape, *x.shape[1:])

    def join(self, parts: Sequence[Array], axis: int = -1) -> Array:
        return torch.cat(list(parts), axis)

    def relu(self, x: Array) -> Array:
        return x.relu()

    def softmax(self, x: Array) -> Array:
        return x.softmax(-1)

    def dropout(self, x: Array) -> Array:
        return functional.dropout(x, self.dropout_rate, training=torch.is_grad_enabled())

    def affine(self, x: Array, matrix: Array, bias: Array) -> Array:
        return functional.linear(x, matrix, bias)

    def standardize(self, x: Array, gain: Array, bias: Array) -> Array:
        return functional.layer_norm(x, gain.shape, gain, bias, NORM_EPSILON)

    def split(self, x: Array, lengths: list[int]) -> Sequence[Array]:
        return x.split(lengths)

    def neighbours(self, x: Array, step: int) -> Array:
        return torch.cat([x.roll(step, 0), x, x.roll(-step, 0)], 1)


def _trainable(values: torch.Tensor) -> torch.Tensor:
    return values.to(DEVICE, torch.float32, copy=True).requires_grad_()
