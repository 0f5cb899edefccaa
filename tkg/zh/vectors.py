"""Word vectors, by which 拘押 is known to lie near 逮捕. `tkg.training.questions.vectors` builds them from news."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

PATH = Path(__file__).parent / "data" / "vectors.safetensors"
SCALE = 127
"""The components of a unit vector are stored as bytes, multiplied by this."""


@cache
def _table() -> tuple[dict[str, int], np.ndarray]:
    arrays = load_file(PATH)
    return {word: row for row, word in enumerate(arrays["words"].tobytes().decode().split())}, arrays["vectors"]


def vectors(words: Sequence[str]) -> np.ndarray:
    """A unit vector for each word, spelled as `fold` spells it, so that a product of two is their cosine.

    An unknown word gets the mean of its known parts, or zeros if it has none.
    """
    rows, table = _table()
    found = table[[rows.get(word, 0) for word in words]].astype(np.float32)
    for place, word in enumerate(words):
        if word not in rows:
            pairs = [rows[pair] for at in range(len(word) - 1) if (pair := word[at : at + 2]) in rows]
            found[place] = table[pairs or [rows[char] for char in word if char in rows]].sum(axis=0)
    return found / np.maximum(np.linalg.norm(found, axis=1, keepdims=True), 1)


def similarity(a: str, b: str) -> float:
    """The cosine of two words: about 0.85 for synonyms, 0.7 for words of one topic, and 0 for unrelated ones."""
    if a == b:
        return 1.0
    first, second = vectors([a, b])
    return float(first @ second)


def neighbours(word: str, count: int) -> dict[str, float]:
    """The words nearest to a known word, with their cosines."""
    rows, table = _table()
    if word not in rows:
        return {}
    spellings, matrix = _matrix()
    cosines = matrix @ table[rows[word]].astype(np.float32) / SCALE**2
    return {
        spellings[row]: float(cosines[row])
        for row in np.argpartition(-cosines, count)[: count + 1]
        if row != rows[word]
    }


@cache
def _matrix() -> tuple[list[str], np.ndarray]:
    rows, table = _table()
    return list(rows), table.astype(np.float32)
