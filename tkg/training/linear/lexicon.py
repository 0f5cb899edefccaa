"""Builds the feature model's word vectors and classes: `python -m tkg.training.linear.lexicon OUT NEWS…`."""

import sys
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from sklearn.cluster import MiniBatchKMeans
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from tkg.events.linear.lexicon import VECTOR_SCALE
from tkg.events.linear.word_table import spelling_code
from tkg.records import Document
from tkg.sources import SourceOptions, read
from tkg.training.corpus import is_held_apart
from tkg.training.word_vectors import context_vectors
from tkg.zh.words import words

_RAREST = 5
_DIMENSIONS, _KEPT_DIMENSIONS = 80, 32
_CLASSES = (60, 300, 1200)


def build_lexicon(texts: Iterable[str], out: Path) -> None:
    stream = np.concatenate([np.array([spelling_code(word.text) for word in words(text)], np.int64) for text in texts])
    codes, stream, counts = np.unique(stream, return_inverse=True, return_counts=True)
    known = np.flatnonzero(counts >= _RAREST)
    vectors = context_vectors(stream, known, _DIMENSIONS)
    with threadpool_limits(1):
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


if __name__ == "__main__":
    items = read(sys.argv[2:], SourceOptions())
    usable = (item.text for item in items if isinstance(item, Document) and not is_held_apart(item.id))
    build_lexicon(usable, Path(sys.argv[1]))
