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
        options.enable_cpu_mem_arena = False  # An arena would stay as large as the longest document needed.
        try:
            self._session = onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
        except Exception as error:  # Its errors share no narrower class.
            raise ModelError(f"{path}: cannot read the network: {error}") from error
        self._inputs = {one.name for one in self._session.get_inputs()}
        self._weights = dict(weights or {})
        self._outputs = [one.name for one in self._session.get_outputs()]

    def __call__(self, **inputs: np.ndarray) -> dict[str, np.ndarray]:
        """Inputs that the graph does not read are left out."""
        fed = {name: values for name, values in (self._weights | inputs).items() if name in self._inputs}
        return dict(zip(self._outputs, self._session.run(None, fed), strict=True))
