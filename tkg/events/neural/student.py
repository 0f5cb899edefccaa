"""The student: a small encoder over characters and jieba's words, which runs without PyTorch."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path

import numpy as np

from tkg.errors import ModelError
from tkg.events.neural.compiled import CompiledBlocks
from tkg.events.neural.heads import WIDTH
from tkg.events.neural.layers import Array, Layers
from tkg.events.neural.layout import LONGEST_PASSAGE, NEVER, TIME_KINDS, Layout
from tkg.events.neural.reader import NetworkReader
from tkg.zh.words import words

VOCABULARY_FILE = "vocabulary.json"
HEADS = 3
UNKNOWN = 0
CHARACTER, WORD, TAG, PLACE_IN_WORD, TIME, SENTENCE = range(6)
"""The columns of `Vocabulary.spell`."""

_WORD_WIDTH = 64
_SENTENCES = 4
_ATTENTION = 0
_BLOCKS = (1, 2, 4, _ATTENTION, 1, 3, _ATTENTION, 1)
"""A number is a convolution over a character and the two that lie that far from it."""
_GAP = max(_BLOCKS)
_PADDED_TO = 8


@dataclass(frozen=True)
class Vocabulary:
    """Each kind of symbol, numbered from 1."""

    characters: dict[str, int] = field(default_factory=dict)
    words: dict[str, int] = field(default_factory=dict)
    tags: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, characters: Iterable[str], words: Iterable[str], tags: Iterable[str]) -> "Vocabulary":
        return cls(*({symbol: at for at, symbol in enumerate(kind, 1)} for kind in (characters, words, tags)))

    @classmethod
    def load(cls, folder: Path) -> "Vocabulary":
        path = folder / VOCABULARY_FILE
        try:
            return cls.of(**json.loads(path.read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise ModelError(f"{path}: cannot read the vocabulary: {error}") from error

    def save(self, folder: Path) -> None:
        listed = {kind: list(symbols) for kind, symbols in asdict(self).items()}
        (folder / VOCABULARY_FILE).write_text(json.dumps(listed, ensure_ascii=False), encoding="utf-8")

    def spell(self, layout: Layout) -> list[np.ndarray]:
        """For each passage, a row of symbols for each character."""
        in_words = [(UNKNOWN, UNKNOWN, 0)] * len(layout.text)
        for start, end, text, tag in words(layout.text):
            known = self.words.get(text, UNKNOWN), self.tags.get(tag, UNKNOWN)
            in_words[start:end] = [(*known, (at == start) + 2 * (at == end - 1)) for at in range(start, end)]
        symbols = np.zeros((len(layout.text), 6), dtype=np.int64)
        symbols[:, CHARACTER] = [self.characters.get(character, UNKNOWN) for character in layout.text]
        symbols[:, WORD:TIME] = in_words
        for start, end, kind in zip(layout.time_starts, layout.time_ends, layout.time_kinds, strict=True):
            symbols[start:end, TIME] = kind
        symbols[:, SENTENCE] = layout.sentence.clip(max=_SENTENCES - 1)
        return [symbols[start:end] for start, end in layout.passages()]


class StudentReader(NetworkReader):
    def __init__(self, net: Layers, vocabulary: Vocabulary, compiled: CompiledBlocks) -> None:
        super().__init__(net)
        self.vocabulary = vocabulary
        self._compiled = compiled

    @classmethod
    def load(cls, folder: Path) -> "StudentReader":
        return cls(Layers.load(folder), Vocabulary.load(folder), CompiledBlocks(folder)).tried(folder)

    def encode(self, layout: Layout) -> np.ndarray:
        states = []
        for passage in self.vocabulary.spell(layout):
            embedded, inside, (bias,) = _embed(self.net, self.vocabulary, [passage])
            states.append(self._compiled(embedded, inside, bias)[: len(passage)])
        return np.concatenate(states)


def encode(net: Layers, vocabulary: Vocabulary, passages: Sequence[np.ndarray]) -> Array:
    """A vector for each character of the passages. Nothing passes from one passage to another."""
    embedded, inside, biases = _embed(net, vocabulary, passages)
    states = blocks(net, embedded, net.constant(inside), [net.constant(bias) for bias in biases])
    return net.rows(states, np.flatnonzero(inside))


def blocks(net: Layers, x: Array, inside: Array, biases: Sequence[Array]) -> Array:
    for depth, step in enumerate(_BLOCKS):
        name = f"block{depth}"
        if step == _ATTENTION:
            x = net.attend(name, x, biases)
        else:
            seen = net.neighbours(net.norm(f"{name}.norm", x) * inside, step)
            x = x + net.relu(net.linear(name, seen, WIDTH, scale=0.5))
    return net.norm("encoder.final", net.linear("encoder.narrow", net.norm("encoder.norm", x), WIDTH))


def _embed(
    net: Layers, vocabulary: Vocabulary, passages: Sequence[np.ndarray]
) -> tuple[Array, np.ndarray, list[np.ndarray]]:
    """The passages end to end with a gap after each, the rows that are no gap, and each one's attention bias."""
    lengths = [len(passage) + _GAP + -(len(passage) + _GAP) % _PADDED_TO for passage in passages]
    inside = np.concatenate([np.arange(n) < len(passage) for passage, n in zip(passages, lengths, strict=True)])
    symbols = np.zeros((len(inside), passages[0].shape[1]), dtype=np.int64)
    symbols[inside] = np.concatenate(passages)
    word = net.embed("word", symbols[:, WORD], len(vocabulary.words) + 1, _WORD_WIDTH, spread=0.02)
    x = (
        net.embed("character", symbols[:, CHARACTER], len(vocabulary.characters) + 1, WIDTH)
        + net.embed("tag", 4 * symbols[:, TAG] + symbols[:, PLACE_IN_WORD], 4 * (len(vocabulary.tags) + 1), WIDTH, 0.1)
        + net.embed(
            "setting", _SENTENCES * symbols[:, TIME] + symbols[:, SENTENCE], _SENTENCES * TIME_KINDS, WIDTH, 0.05
        )
        + net.linear("word", word, WIDTH)
    )
    return x, inside[:, None], [_bias_of(len(passage), n) for passage, n in zip(passages, lengths, strict=True)]


def _bias_of(characters: int, rows: int) -> np.ndarray:
    """The gap is not attended to: its last rows have seen the next passage's first characters."""
    bias = _attention_bias()[:, :rows, :rows].copy()
    bias[:, :, characters:] = NEVER
    return bias


@cache
def _attention_bias() -> np.ndarray:
    """One head looks a little way back, one a little way ahead, and one at the whole passage."""
    places = np.arange(LONGEST_PASSAGE + _GAP + _PADDED_TO)
    ahead = places - places[:, None]
    fading = -np.log1p(np.abs(ahead))
    return np.stack([1.5 * fading - 6 * (ahead > 0), 1.5 * fading - 6 * (ahead < 0), 0.3 * fading]).astype(np.float32)
