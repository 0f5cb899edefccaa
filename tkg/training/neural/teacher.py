"""The teacher: a pretrained encoder under the network's heads, tuned on every decision at once."""

import random
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import torch
import transformers
from safetensors import SafetensorError

from tkg.errors import ModelError
from tkg.events.neural.heads import WIDTH
from tkg.events.neural.layers import Array, Layers
from tkg.events.neural.layout import Layout
from tkg.events.neural.reader import NetworkReader
from tkg.training.neural.fitting import fit
from tkg.training.neural.layers import DEVICE, PRECISION, TorchLayers
from tkg.training.neural.lessons import Lesson, cost, joined

ENCODER_FOLDER = "encoder"

# Ten layers with the lowest three frozen train in two thirds of the time that twelve take.
_LAYERS = 10
_FROZEN = 3
_ENCODER_RATE, _HEAD_RATE = 7e-5, 8e-4
_DOCUMENTS_A_STEP = 2
_MASKED = 0.04
_PADDED_TO = 16


class Encoder:
    """A BERT-like model from Hugging Face or from a folder, given one token a character."""

    def __init__(self, name_or_folder: str | Path) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            config = transformers.AutoConfig.from_pretrained(name_or_folder)
            config.num_hidden_layers = min(config.num_hidden_layers, _LAYERS)
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(name_or_folder)
            self.model = transformers.AutoModel.from_pretrained(
                name_or_folder, config=config, dtype=PRECISION, attn_implementation="eager"
            ).to(DEVICE)
        except (OSError, ValueError, SafetensorError) as error:
            raise ModelError(f"{name_or_folder}: cannot load the encoder: {error}") from error
        self.token = cache(self._token)

    def encode(self, layout: Layout) -> torch.Tensor:
        return torch.cat([self._passage(layout.text[start:end]) for start, end in layout.passages()]).float()

    def _token(self, character: str) -> int:
        plain = {"“": '"', "”": '"', "‘": "'", "’": "'", "—": "-", "…": "."}.get(character, character.lower())
        return self.tokenizer.convert_tokens_to_ids("[unused1]" if character.isspace() else plain)

    def _passage(self, text: str) -> torch.Tensor:
        tokens = torch.tensor([self.token(character) for character in text])
        if torch.is_grad_enabled():
            # Hiding characters does the work of dropout, which on a CPU would add a third to each step.
            tokens[torch.rand(len(tokens)) < _MASKED] = self.tokenizer.mask_token_id
        # Few distinct lengths let the CPU's compiled kernels be used again.
        padded = torch.full((1, len(text) + 2 + -(len(text) + 2) % _PADDED_TO), self.tokenizer.pad_token_id)
        padded[0, 0], padded[0, len(text) + 1] = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        padded[0, 1 : len(text) + 1] = tokens
        padded = padded.to(DEVICE)
        output = self.model(input_ids=padded, attention_mask=padded != self.tokenizer.pad_token_id)
        return output.last_hidden_state[0, 1 : len(text) + 1]


class TeacherReader(NetworkReader):
    def __init__(self, net: Layers, encoder: Encoder) -> None:
        super().__init__(net)
        self.encoder = encoder

    @classmethod
    def load(cls, folder: Path) -> "TeacherReader":
        return cls(Layers.load(folder), Encoder(folder / ENCODER_FOLDER)).tried(folder)

    def encode(self, layout: Layout) -> np.ndarray:
        with torch.inference_mode():
            return _narrow(self.net, self.encoder.encode(layout).cpu().numpy())


def train_teacher(lessons: Sequence[Lesson], encoder_name: str, passes: int, folder: Path) -> None:
    torch.manual_seed(0)
    encoder, net = Encoder(encoder_name), TorchLayers()
    net.dropout_rate = 0.15
    encoder.model.requires_grad_(False)
    layers = encoder.model.encoder.layer
    layers[min(_FROZEN, len(layers) - 1) :].requires_grad_(True)

    def batch_cost(batch: Sequence[Lesson]) -> torch.Tensor:
        states = torch.cat([encoder.encode(lesson.scene.layout) for lesson in batch])
        return cost(net, _narrow(net, net.dropout(states)), joined(batch))

    batch_cost([next(lesson for lesson in lessons if len(lesson.scene.pairs))])  # Brings the heads' weights into being.
    tuned = {name: weight for name, weight in encoder.model.named_parameters() if weight.requires_grad}
    order = [lesson for number in range(passes) for lesson in random.Random(number).sample(lessons, len(lessons))]
    rates = dict.fromkeys(tuned, _ENCODER_RATE) | dict.fromkeys(net.weights, _HEAD_RATE)
    fit(tuned | net.weights, rates.__getitem__, order, _DOCUMENTS_A_STEP, batch_cost, folder)
    encoder.model.save_pretrained(folder / ENCODER_FOLDER)
    encoder.tokenizer.save_pretrained(folder / ENCODER_FOLDER)
    net.save(folder)


def _narrow(net: Layers, states: Array) -> Array:
    return net.norm("encoder.final", net.linear("encoder.narrow", states, WIDTH))
