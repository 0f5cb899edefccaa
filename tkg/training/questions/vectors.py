"""Build the word vectors from unlabelled news: `python -m tkg.training.questions.vectors OUT NEWS.jsonl.gz…`.

A word is described by its positive pointwise mutual information with its neighbours and by its own characters, and
that matrix is reduced by a truncated singular value decomposition.
"""

import gzip
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

import numpy as np
import rjieba
from safetensors.numpy import save_file
from scipy.sparse import coo_array, csr_array, hstack
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from tkg.zh.script import fold
from tkg.zh.vectors import SCALE

WORDS, CONTEXTS, DIMENSIONS, WINDOW = 36_000, 12_000, 96, 5
# Adjacent words tell how a word is used, the window what it is about, and its characters what it is made of.
ADJACENT_WEIGHT, WINDOW_WEIGHT, CHARACTER_WEIGHT = 0.5, 1.0, 0.6
_HAN = re.compile("[\u4e00-\u9fff]+")


def count_neighbours(texts: Iterable[str]) -> tuple[list[str], csr_array, csr_array]:
    """The commonest words, how often each directly precedes another, and how often two share a window."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    lines = dict.fromkeys(line for text in texts for line in text.splitlines())  # A reprinted paragraph counts once.
    stream = np.fromiter((numbers[word] for line in lines for word in rjieba.cut(fold(line), False)), np.int32)
    spellings = list(numbers)
    kept = [n for n in np.argsort(-np.bincount(stream), kind="stable") if _HAN.fullmatch(spellings[n])][:WORDS]
    ranks = np.full(len(spellings), -1, np.int32)
    ranks[kept] = np.arange(len(kept))
    stream = ranks[stream]

    def following(step: int) -> csr_array:
        known = (stream[:-step] >= 0) & (stream[step:] >= 0)
        ends = stream[:-step][known], stream[step:][known]
        return coo_array((np.ones(len(ends[0]), np.float32), ends), shape=(len(kept), len(kept))).tocsr()

    window = adjacent = following(1)
    for step in range(2, WINDOW + 1):
        window = window + following(step)
    return [spellings[n] for n in kept], adjacent, window + window.T


def reduce(words: list[str], adjacent: csr_array, window: csr_array) -> np.ndarray:
    """A unit vector for each word."""
    characters = TfidfVectorizer(analyzer="char", dtype=np.float32).fit_transform(words)
    blocks = [ADJACENT_WEIGHT * _ppmi(adjacent), ADJACENT_WEIGHT * _ppmi(adjacent.T), WINDOW_WEIGHT * _ppmi(window)]
    matrix = hstack([*blocks, CHARACTER_WEIGHT * characters], format="csr", dtype=np.float32)
    left, values, _ = randomized_svd(matrix, DIMENSIONS, n_iter=3, random_state=0)
    vectors = left * values**0.25
    return normalize(vectors - vectors.mean(axis=0))


def _ppmi(counts: csr_array) -> csr_array:
    pairs = counts.tocsr()[:, :CONTEXTS].tocoo()
    by_word, by_context = pairs.sum(axis=1), pairs.sum(axis=0) ** 0.75
    pairs.data = np.maximum(np.log(pairs.data * by_context.sum() / by_word[pairs.row] / by_context[pairs.col]), 0)
    pairs.eliminate_zeros()
    return normalize(pairs.tocsr())


def save(words: list[str], vectors: np.ndarray, out: Path) -> None:
    spellings = np.frombuffer(" ".join(words).encode(), np.uint8)
    save_file({"words": spellings, "vectors": np.ascontiguousarray(np.rint(vectors * SCALE), np.int8)}, out)


def _texts(paths: Iterable[str]) -> Iterator[str]:
    for path in paths:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            yield from (f"{item.get('title') or ''}\n{item['text']}" for item in map(json.loads, lines))


if __name__ == "__main__":
    vocabulary, *neighbours = count_neighbours(_texts(sys.argv[2:]))
    save(vocabulary, reduce(vocabulary, *neighbours), Path(sys.argv[1]))
