"""Reads the network of a model folder in format 1, which holds the same weights under other names.

Such a folder has no ONNX export of the whole network, and making one takes PyTorch. So two graphs that take their
weights as inputs lie beside this file, and `python -m tkg.training.neural.export` writes them.
"""

import re
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from tkg.errors import ModelError
from tkg.events.neural.config import ATTENTION, FIRST_HEADS, WEIGHTS_FILE, NetworkConfig
from tkg.events.neural.reader import NeuralReader
from tkg.events.neural.runtime import ENCODER_FILE, HEADS_FILE, Session
from tkg.events.neural.vocabulary import Vocabulary

CONFIG = NetworkConfig((1, 2, 4, ATTENTION, 1, 3, ATTENTION, 1), 510, **FIRST_HEADS)
GRAPHS = Path(__file__).with_name("format1_graphs")

_RENAMED = {
    r"word\.(matrix|bias)": r"encoder.word_projection.\1",
    r"(character|word|tag|setting|triggers)\.": r"encoder.\1.",
    r"block(\d)\.(matrix|bias)": r"encoder.blocks.\1.kernel.\2",
    r"block(\d)": r"encoder.blocks.\1",
    r"encoder\.norm": "encoder.output.0",
    r"encoder\.narrow": "encoder.output.1",
    r"encoder\.final": "encoder.output.2",
    r"mention\.(matrix|bias)": r"heads.context.span.\1",
    r"mention": "heads.context",
    r"context\.final": "heads.context.norm",
    r"context(\d)\.ties": r"heads.context.ties.\1",
    r"context(\d)\.refine": r"heads.context.feed_forward.\1",
    r"context(\d)": r"heads.context.attention.\1",
    r"type": "heads.event_type",
    r"status": "heads.status",
    r"link\.(matrix|bias)": r"heads.time.score.\1",
    r"link\.near": "heads.time.proximity",
    r"link\.(times|clauses)": r"heads.time.\1_apart",
    r"link": "heads.time",
    r"argument\.(matrix|bias)": r"heads.arguments.score.\1",
    r"argument": "heads.arguments",
    r"decided": "heads.decisions",
    r"informed\.final": "heads.informed.1",
    r"informed": "heads.informed.0",
    r"pair\.near": "heads.pairs.tie",
    r"pair\.(events|clauses)": r"heads.pairs.\1_apart",
    r"pair": "heads.pairs",
    r"(when|order|same)": r"heads.pairs.\1",
}
"""The first pattern that matches the start of an old name gives the start of the new one."""


def read_weights(folder: Path) -> dict[str, np.ndarray]:
    """The weights by their names in `Network`. The inputs that format 1 lacks get zeros, which ignore them."""
    path = folder / WEIGHTS_FILE
    try:
        weights = {_renamed(name): values.astype(np.float32) for name, values in load_file(path).items()}
        width = len(weights["encoder.output.2.bias"])
    except (OSError, SafetensorError, KeyError) as error:
        raise ModelError(f"{path}: cannot read the weights: {error}") from error
    absent = {"encoder.headline.weight": (2, width), "encoder.vector_projection.weight": (width, 1)}
    return weights | {name: np.zeros(shape, np.float32) for name, shape in absent.items()}


def load_student(folder: Path) -> NeuralReader:
    weights = read_weights(folder)
    graphs = Session(GRAPHS / ENCODER_FILE, weights), Session(GRAPHS / HEADS_FILE, weights)
    return NeuralReader(CONFIG, Vocabulary.load(folder), *graphs).checked(folder)


def _renamed(name: str) -> str:
    for old, new in _RENAMED.items():
        if match := re.match(old, name):
            name = match.expand(new) + name[match.end() :]
            break
    return re.sub(r"\.(matrix|table|gain)$", ".weight", re.sub(r"\.(in|out)\.", r".\1put.", name))
