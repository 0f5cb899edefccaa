"""Word vectors from unlabelled text: positive pointwise mutual information (PPMI), reduced by a truncated SVD."""

import numpy as np
from scipy.sparse import coo_array, csr_array, hstack
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from threadpoolctl import threadpool_limits

_CONTEXTS = 6000
# The word before and the word after tell how a word is used; the wider window tells what it is about.
_WINDOWS = ((-1,), (1,), (-4, -3, -2, 2, 3, 4))


def context_vectors(stream: np.ndarray, known: np.ndarray, dimensions: int) -> np.ndarray:
    """A vector for each of the `known` words, from `stream`, which is a text as the numbers of its words."""
    contexts = np.argsort(-np.bincount(stream), kind="stable")[:_CONTEXTS]
    matrix = hstack([normalize(_ppmi(stream, steps, known, contexts)) for steps in _WINDOWS], format="csr")
    with threadpool_limits(1):
        left, weights, _ = randomized_svd(matrix, dimensions, n_iter=3, random_state=0)
    vectors = left * np.sqrt(weights)
    return vectors - vectors.mean(axis=0)


def _ppmi(stream: np.ndarray, steps: tuple[int, ...], known: np.ndarray, contexts: np.ndarray) -> csr_array:
    """The PPMI of each word with the contexts at these distances."""
    size, ones = stream.max() + 1, np.ones(len(stream), np.float32)
    counts = csr_array((len(known), len(contexts)), dtype=np.float32)
    for step in steps:
        counts += coo_array((ones, (stream, np.roll(stream, -step))), shape=(size, size)).tocsr()[known][:, contexts]
    by_word, by_context = counts.sum(axis=1), counts.sum(axis=0) ** 0.75
    pairs = counts.tocoo()
    pairs.data = np.maximum(np.log(pairs.data * by_context.sum() / by_word[pairs.row] / by_context[pairs.col]), 0)
    return pairs.tocsr()
