"""The teacher: the student's network, which also reads a frozen pretrained encoder's vector for each character."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from tkg.events.models import Model
from tkg.events.neural import format1
from tkg.events.neural.features import DocumentFeatures
from tkg.events.neural.network import Network
from tkg.events.neural.reader import NeuralReader
from tkg.events.neural.vocabulary import Vocabulary
from tkg.training.neural.examples import Example
from tkg.training.neural.export import EncoderGraph, HeadsGraph, in_torch, load_network, save_network
from tkg.training.neural.loop import DEVICE, fit
from tkg.training.neural.loss import Encoded
from tkg.training.neural.pretrained import PretrainedEncoder
from tkg.training.neural.vocabulary import adapted

ENCODER_FOLDER = "encoder"

_RATE, _DROPOUT = 8e-4, 0.15
_WORD_DROPOUT = 0.3
"""High, so that the teacher leans on the pretrained vectors and not on the words that it has seen labelled."""

log = logging.getLogger(__name__)


class TeacherReader(NeuralReader):
    def __init__(self, network: Network, pretrained: PretrainedEncoder) -> None:
        graphs = (in_torch(graph(network.to(DEVICE).eval())) for graph in (EncoderGraph, HeadsGraph))
        super().__init__(network.config, network.vocabulary, *graphs)
        self.network, self.pretrained = network, pretrained

    def vectors(self, passage: str, symbols: np.ndarray) -> np.ndarray:
        return np.hstack([super().vectors(passage, symbols), self.pretrained([passage])[0]])


class _Format1Teacher(TeacherReader):
    """In format 1, a tuned encoder gives the states itself, through one linear layer."""

    @torch.inference_mode()
    def encode(self, features: DocumentFeatures) -> tuple[np.ndarray, np.ndarray]:
        passages = [features.text[start:end] for start, end in features.passages(self.config.passage)]
        vectors = np.concatenate([self.pretrained([passage])[0] for passage in passages])
        states = self.network.encoder.output[1:](torch.as_tensor(vectors, device=DEVICE))
        return states.cpu().numpy(), self.network.encoder.triggers(states).softmax(-1).cpu().numpy()


def load_teacher(model: Model) -> TeacherReader:
    pretrained = PretrainedEncoder(model.folder / ENCODER_FOLDER)
    if model.format > 1:
        return TeacherReader(load_network(model), pretrained).checked(model.folder)
    network = Network(format1.CONFIG, Vocabulary({}, {}, {}))
    network.encoder.output[1] = torch.nn.LazyLinear(network.encoder.triggers.in_features)
    weights = {name: torch.as_tensor(values) for name, values in format1.read_weights(model.folder).items()}
    network.load_state_dict(weights, strict=False)
    return _Format1Teacher(network, pretrained).checked(model.folder)


def train_teacher(
    start: Network, pretrained: PretrainedEncoder, examples: Sequence[Example], epochs: int, folder: Path
) -> None:
    """The encoder reads each document once. Only the small network above it learns, so an epoch is cheap."""
    network = adapted(start, replace(start.config, pretrained_width=pretrained.width), start.vocabulary)
    encoded = []
    for number, example in enumerate(examples, 1):
        document = example.window.document
        if example.pretrained is None:
            parts = [pretrained([document.text[a:b]])[0] for a, b in document.passages(network.config.passage)]
            example = replace(example, pretrained=np.concatenate(parts).astype(np.float16))
            if number % 100 == 0:
                log.info("the encoder has read %d of %d documents", number, len(examples))
        encoded.append(Encoded(example, network.vocabulary.encode(document), _WORD_DROPOUT))
    fit(network, [encoded] * epochs, _RATE, _DROPOUT, folder)
    save_network(network, folder)
