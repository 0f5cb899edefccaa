"""A frozen BERT-like encoder, which brings the vocabulary that a few thousand labelled articles cannot teach."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import torch
import transformers
from safetensors import SafetensorError
from torch import Tensor, nn

from tkg.errors import ModelError
from tkg.events.neural.reader import Graph
from tkg.events.neural.runtime import Session
from tkg.training.neural.export import in_torch, quantize, to_onnx
from tkg.training.neural.loop import DEVICE

QUANTIZED_FILE = "encoder.onnx"

_PLAIN = {"“": '"', "”": '"', "‘": "'", "’": "'", "—": "-", "…": "."}
"""Punctuation that BERT's vocabulary lacks."""


class _HiddenStates(nn.Module):
    """The last layer's states, without those of the markers at both ends of the input."""

    outputs = ("vectors",)

    def __init__(self, model: transformers.PreTrainedModel) -> None:
        super().__init__()
        self.model = model

    def forward(self, tokens: Tensor) -> tuple[Tensor]:
        x = self.model.embeddings(input_ids=tokens)
        for layer in self.model.encoder.layer:
            x = layer(x)
        return (x[:, 1:-1],)


class PretrainedEncoder:
    """A model from Hugging Face or from a folder, cut to its lower `depth` layers and given one token a character."""

    def __init__(self, name_or_folder: str | Path, depth: int | None = None) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            config = transformers.AutoConfig.from_pretrained(name_or_folder)
            config.num_hidden_layers = min(config.num_hidden_layers, depth or config.num_hidden_layers)
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(name_or_folder)
            self.model = transformers.AutoModel.from_pretrained(
                name_or_folder, config=config, dtype=torch.float32, attn_implementation="eager"
            )
        except (OSError, ValueError, SafetensorError) as error:
            raise ModelError(f"{name_or_folder}: cannot load the encoder: {error}") from error
        self.width: int = config.hidden_size
        self._states = _HiddenStates(self.model).to(DEVICE).eval()
        quantized = Path(name_or_folder) / QUANTIZED_FILE
        self._run: Graph = Session(quantized) if DEVICE.type == "cpu" and quantized.exists() else in_torch(self._states)
        self.token = cache(self._token)

    def save(self, folder: Path) -> None:
        """Keep a copy. Without a GPU it gets an 8-bit export too, which runs about twice as fast."""
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        if DEVICE.type == "cpu":
            free = {"tokens": dict.fromkeys((0, 1), torch.export.Dim.DYNAMIC)}
            sample = {"tokens": torch.ones(2, 9, dtype=torch.int64)}
            quantize(
                to_onnx(self._states, sample, ("vectors",), dynamic_shapes=free), folder / QUANTIZED_FILE, ["MatMul"]
            )

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        """A vector for each character of each text. The texts are of one length."""
        first, last = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        return self._run(tokens=np.array([[first, *map(self.token, text), last] for text in texts]))["vectors"]

    def _token(self, character: str) -> int:
        plain = "[unused1]" if character.isspace() else _PLAIN.get(character, character.lower())
        return self.tokenizer.convert_tokens_to_ids(plain)
