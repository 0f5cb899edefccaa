"""A student's folder in format 1, with the names and shapes that such folders have."""

import json
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import save_file

from tkg.errors import ModelError
from tkg.events.models import load_model
from tkg.records import Document

EXPECTED = json.loads((Path(__file__).parent / "format1.json").read_text(encoding="utf-8"))
"""The shapes of the weights, and what the release that wrote such folders answered when `weights` filled them."""
DOCUMENT = Document("d", "渔船沉没，两人失踪。海警搜救。", triggers=((2, 4), (7, 9), (12, 14)))


def weights():
    chance = np.random.RandomState(0)
    drawn = {name: chance.normal(0, shape[-1] ** -0.5, shape) for name, shape in EXPECTED["shapes"].items()}
    return {name: (values + name.endswith(".gain")).astype(np.float16) for name, values in drawn.items()}


def folder_of(path, arrays):
    (path / "model.json").write_text('{"format": 1, "kind": "student"}')
    (path / "vocabulary.json").write_text(json.dumps(EXPECTED["vocabulary"]))
    save_file(arrays, path / "network.safetensors")
    return path


def test_it_answers_as_it_did(tmp_path):
    candidates = load_model(folder_of(tmp_path, weights())).reader.read(DOCUMENT, []).candidates
    assert candidates.probabilities == pytest.approx(np.array(EXPECTED["probabilities"]), abs=1e-3)


def test_weights_of_another_shape_are_refused(tmp_path):
    with pytest.raises(ModelError, match="do not fit the network"):
        _ = load_model(folder_of(tmp_path, weights() | {"order.bias": np.zeros(5, np.float16)})).reader
