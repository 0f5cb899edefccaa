"""Runs the exported network with ONNX Runtime."""

import os
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from tkg.errors import ModelError

# ONNX Runtime reports its use to its makers unless this is set before it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime

ENCODER_FILE = "encoder.onnx"
HEADS_FILE = "heads.onnx"

_ONLY_FATAL = 4


class Session:
    """One ONNX graph. `weights` are fed to a graph that takes its weights as inputs."""

    def __init__(self, path: Path, weights: Mapping[str, np.ndarray] | None = None) -> None:
        options = onnxruntime.SessionOptions()
        # The matrices are small, and documents are spread over processes already.
        options.intra_op_num_threads = 1
        options.log_severity_level = _ONLY_FATAL
        options.enable_mem_pattern = False  # A pattern would be planned anew for each length of input.
        try:
            self._session = onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
        except Exception as error:  # Its errors share no narrower class.
            raise ModelError(f"{path}: cannot read the network: {error}") from error
        wanted = {one.name for one in self._session.get_inputs()}
        self._weights = {name: values for name, values in (weights or {}).items() if name in wanted}
        self._outputs = [one.name for one in self._session.get_outputs()]

    def __call__(self, **inputs: np.ndarray) -> dict[str, np.ndarray]:
        return dict(zip(self._outputs, self._session.run(None, self._weights | inputs), strict=True))
