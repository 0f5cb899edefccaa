"""The student's blocks, run by ONNX Runtime on 8-bit weights: several times as fast as NumPy."""

import os
from pathlib import Path

import numpy as np

from tkg.errors import ModelError

# ONNX Runtime reports its use to its makers unless this is set before it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime

BLOCKS_FILE = "blocks.onnx"
INPUTS = ("embedded", "inside", "bias")

_ONLY_FATAL = 4


class CompiledBlocks:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        # The matrices are small, and documents are spread over processes already.
        options.intra_op_num_threads = 1
        options.log_severity_level = _ONLY_FATAL
        options.enable_mem_pattern = False  # A pattern would be planned anew for each length of passage.
        path = folder / BLOCKS_FILE
        try:
            self._session = onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
        except Exception as error:  # Its errors share no narrower class.
            raise ModelError(f"{path}: cannot read the network: {error}") from error

    def __call__(self, embedded: np.ndarray, inside: np.ndarray, bias: np.ndarray) -> np.ndarray:
        arrays = (np.ascontiguousarray(array, dtype=np.float32) for array in (embedded, inside, bias))
        return self._session.run(None, dict(zip(INPUTS, arrays, strict=True)))[0]
