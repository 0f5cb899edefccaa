"""Builds the feature model's word vectors and classes: `python -m tkg.training.lexicon OUT NEWS…`."""

import sys
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from scipy.sparse import coo_array, csr_array, hstack
from sklearn.cluster import MiniBatchKMeans
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from threadpoolctl import threadpool_limits

from tkg.events.linear.hashing import Array
from tkg.events.linear.lexicon import VECTOR_SCALE
from tkg.events.linear.passage import spelling_code
from tkg.records import Document
from tkg.sources import SourceOptions, read
from tkg.training.corpus import is_held_apart
from tkg.zh.words import words

_RAREST = 5
_CONTEXTS = 6000
_DIMENSIONS, _KEPT_DIMENSIONS = 80, 32
_CLASSES = (60, 300, 1200)
# The word before and the word after tell how a word is used; the wider window tells what it is about.
_WINDOWS = ((-1,), (1,), (-4, -3, -2, 2, 3, 4))


def build_lexicon(texts: Iterable[str], out: Path) -> None:
    stream = np.concatenate([np.array([spelling_code(word.text) for word in words(text)], np.int64) for text in texts])
    codes, stream, counts = np.unique(stream, return_inverse=True, return_counts=True)
    known, contexts = np.flatnonzero(counts >= _RAREST), np.argsort(-counts, kind="stable")[:_CONTEXTS]
    matrix = hstack([normalize(_association(stream, steps, known, contexts)) for steps in _WINDOWS], format="csr")
    with threadpool_limits(1):
        left, weights, _ = randomized_svd(matrix, _DIMENSIONS, n_iter=3, random_state=0)
        vectors = left * np.sqrt(weights)
        vectors -= vectors.mean(axis=0)
        classes = [
            MiniBatchKMeans(min(size, len(known)), batch_size=4096, n_init=1, max_iter=15, random_state=0).fit_predict(
                normalize(vectors)
            )
            for size in _CLASSES
        ]
    arrays = {
        "codes": codes[known].astype(np.uint32),
        "vectors": np.rint(normalize(vectors[:, :_KEPT_DIMENSIONS]) * VECTOR_SCALE).astype(np.int8),
        "classes": (np.stack(classes, axis=1) + 1).astype(np.int16),
    }
    save_file({name: np.insert(array, 0, 0, axis=0).copy(order="C") for name, array in arrays.items()}, out)


def _association(stream: Array, steps: tuple[int, ...], known: Array, contexts: Array) -> csr_array:
    """The positive pointwise mutual information of each word with the contexts at these distances."""
    size, ones = stream.max() + 1, np.ones(len(stream), np.float32)
    counts = csr_array((len(known), len(contexts)), dtype=np.float32)
    for step in steps:
        counts += coo_array((ones, (stream, np.roll(stream, -step))), shape=(size, size)).tocsr()[known][:, contexts]
    by_word, by_context = counts.sum(axis=1), counts.sum(axis=0) ** 0.75
    pairs = counts.tocoo()
    pairs.data = np.maximum(np.log(pairs.data * by_context.sum() / by_word[pairs.row] / by_context[pairs.col]), 0)
    return pairs.tocsr()


if __name__ == "__main__":
    items = read(sys.argv[2:], SourceOptions())
    usable = (item.text for item in items if isinstance(item, Document) and not is_held_apart(item.id))
    build_lexicon(usable, Path(sys.argv[1]))
