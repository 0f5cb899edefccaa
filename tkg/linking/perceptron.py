"""A multi-layer perceptron over named features. `tkg.training.perceptron` fits one with scikit-learn."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save_file


class Perceptron(NamedTuple):
    features: list[str]
    hidden: np.ndarray
    """One row for each feature, and a last one of biases."""
    output: np.ndarray
    """One weight for each hidden unit, and a last one that is the bias."""

    def __call__(self, features: Mapping[str, Any]) -> Any:
        """The probability of the positive class. The features are numbers, or arrays of one length."""
        table = np.array([features[name] for name in self.features], float).T
        units = np.maximum(table @ self.hidden[:-1] + self.hidden[-1], 0)
        return 1 / (1 + np.exp(-(units @ self.output[:-1] + self.output[-1]).clip(-30, 30)))

    def save(self, path: Path) -> None:
        arrays = {"hidden": self.hidden, "output": self.output}
        arrays = {name: np.ascontiguousarray(values, np.float32) for name, values in arrays.items()}
        save_file(arrays, path, metadata={"features": "\n".join(self.features)})


@cache
def load_perceptron(path: Path) -> Perceptron:
    with safe_open(path, framework="numpy") as file:
        hidden, output = (file.get_tensor(name).astype(float) for name in ("hidden", "output"))
        return Perceptron(file.metadata()["features"].splitlines(), hidden, output)
