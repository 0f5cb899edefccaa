"""The sizes of a network, which its folder records."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from tkg.errors import ModelError

CONFIG_FILE = "network.json"
WEIGHTS_FILE = "network.safetensors"

ATTENTION = 0
OUTSIDE, BEGINS, INSIDE = range(3)
"""The tags that mark triggers, character by character."""
FIRST_HEADS: dict[str, Any] = {"context_blocks": 2, "affinities": False}
"""The heads of a folder that does not describe its own."""


@dataclass(frozen=True, slots=True)
class NetworkConfig:
    blocks: tuple[int, ...] = (1, 2, 4, ATTENTION, 1, 3, ATTENTION, 1)
    """The encoder's blocks: self-attention, or a convolution of three characters with this dilation."""
    passage: int = 256
    """The most characters that the encoder reads at once."""
    pretrained_width: int = 0
    """In a teacher, the width of the pretrained encoder's vectors that it reads beside the symbols."""
    context_blocks: int = 3
    """How many times the events and times attend to one another."""
    affinities: bool = True
    """Whether the heads also see how far apart two mentions are, and how alike the words around them."""

    @classmethod
    def load(cls, folder: Path) -> "NetworkConfig":
        path = folder / CONFIG_FILE
        try:
            fields = json.loads(path.read_bytes())
            encoder = tuple(map(int, fields["blocks"])), max(int(fields["passage"]), 2), fields["pretrained_width"]
            return cls(*encoder, *(fields.get(name, absent) for name, absent in FIRST_HEADS.items()))
        except (OSError, ValueError, TypeError, KeyError) as error:
            raise ModelError(f"{path}: cannot read the network's sizes: {error}") from error

    def save(self, folder: Path) -> None:
        (folder / CONFIG_FILE).write_text(json.dumps(asdict(self)) + "\n", encoding="utf-8")
