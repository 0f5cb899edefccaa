"""The input of the network's encoder: numbers for a text's characters and words, and pretrained word vectors."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from tkg.errors import ModelError
from tkg.events.neural.features import DocumentFeatures

VOCABULARY_FILE = "vocabulary.json"
VECTORS_FILE = "vectors.safetensors"

UNKNOWN = 0
CHARACTER, WORD, TAG, SETTING, HEADLINE, VECTOR = range(6)
"""The columns of `Vocabulary.encode`."""
POSITIONS_IN_WORD = 4
NUMBERED_SENTENCES = 4
VECTOR_SCALE = 32
"""Word vectors have unit variance, and are stored as bytes, multiplied by this."""


@dataclass(frozen=True)
class Vocabulary:
    """Each kind of symbol, numbered from 1."""

    characters: dict[str, int]
    words: dict[str, int]
    """The words whose embeddings are learnt from labels."""
    tags: dict[str, int]
    vector_words: dict[str, int] = field(default_factory=dict)
    """The far more numerous words that have a row in `vectors`."""
    vectors: np.ndarray = field(default_factory=lambda: np.zeros((1, 1), np.int8))

    @staticmethod
    def numbered(symbols: Iterable[str]) -> dict[str, int]:
        return {symbol: number for number, symbol in enumerate(symbols, 1)}

    @classmethod
    def load(cls, folder: Path) -> "Vocabulary":
        path = folder / VOCABULARY_FILE
        try:
            parts: dict = {kind: cls.numbered(listed) for kind, listed in json.loads(path.read_bytes()).items()}
            if "vector_words" in parts:
                path = folder / VECTORS_FILE
                parts["vectors"] = load_file(path)["vectors"]
            return cls(**parts)
        except (OSError, ValueError, TypeError, AttributeError, KeyError, SafetensorError) as error:
            raise ModelError(f"{path}: cannot read the vocabulary: {error}") from error

    def save(self, folder: Path) -> None:
        listed = {kind: list(getattr(self, kind)) for kind in ("characters", "words", "tags", "vector_words")}
        text = json.dumps(listed, ensure_ascii=False, separators=(",", ":"))
        (folder / VOCABULARY_FILE).write_text(text, encoding="utf-8")
        (folder / VECTORS_FILE).write_bytes(save({"vectors": self.vectors}))

    def encode(self, document: DocumentFeatures) -> np.ndarray:
        """A row of symbols for each character.

        TAG joins the word's part of speech with the character's position in the word. SETTING joins the kind of time
        expression that the character lies in with the number of its sentence.
        """
        symbols = np.zeros((len(document.text), VECTOR + 1), dtype=np.int32)
        symbols[:, CHARACTER] = [self.characters.get(character, UNKNOWN) for character in document.text]
        if found := document.words:
            starts, ends, texts, tags = zip(*found, strict=True)
            lengths = np.subtract(ends, starts)
            owner = np.repeat(np.arange(len(found)), lengths)
            position = np.arange(len(owner)) - (np.cumsum(lengths) - lengths)[owner]
            rows = np.array(starts)[owner] + position
            for column, known, keys in (WORD, self.words, texts), (VECTOR, self.vector_words, texts):
                symbols[rows, column] = np.array([known.get(key, UNKNOWN) for key in keys])[owner]
            tag = np.array([self.tags.get(key, UNKNOWN) for key in tags])[owner]
            symbols[rows, TAG] = POSITIONS_IN_WORD * tag + (position == 0) + 2 * (position == lengths[owner] - 1)
        for start, end, kind in zip(document.time_starts, document.time_ends, document.time_kinds, strict=True):
            symbols[start:end, SETTING] = NUMBERED_SENTENCES * kind
        symbols[:, SETTING] += document.sentence.clip(0, NUMBERED_SENTENCES - 1)
        symbols[: document.body, HEADLINE] = 1
        return symbols

    def vectors_of(self, symbols: np.ndarray) -> np.ndarray:
        return self.vectors[symbols[..., VECTOR]].astype(np.float32) / VECTOR_SCALE
