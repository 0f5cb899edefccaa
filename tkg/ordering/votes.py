"""What the classifier's view of the other pairs says of each pair.

Each vote is a number for each label, and earns a single weight: so few weights can be fitted on a small corpus.
"""

import numpy as np

from tkg.ordering.labelling import AFTER, BEFORE, MIRRORED, OVERLAP, UNKNOWN, Block, Pairs
from tkg.ordering.rules import chain_numbers
from tkg.ordering.weights import VOTES
from tkg.records import Analysis

_SMALLEST = 1e-3
_LIKENESS = 0.015, 0.05
"""The distances at which "very like" and "like" events count for 1/e of the event itself."""
_STEEPEST = 25
"""Kernels are not let fall below e to minus this: smaller numbers change nothing, and are slow to multiply."""


def votes(analysis: Analysis) -> np.ndarray:
    """By name in `VOTES`, label and candidate."""
    candidates, chains = analysis.candidates, chain_numbers(analysis.events)
    result = np.zeros((len(VOTES), 4, len(candidates)), np.float32)
    for block in Pairs(len(chains), candidates.first, candidates.second).blocks:
        own_chains = chains[block.offset : block.offset + block.size]
        result[:, :, block.rows[block.own]] = _cast(block, candidates.probabilities[block.rows].T, own_chains)
    return result


def _cast(block: Block, probabilities: np.ndarray, chains: np.ndarray) -> np.ndarray:
    size, steps = block.size, np.arange(block.size, dtype=np.float32)
    table = np.zeros((4, size, size), np.float32)
    table[:, block.first, block.second] = probabilities
    table[:, block.second, block.first] = probabilities[MIRRORED]
    a, b = block.first[block.own], block.second[block.own]
    forward, backward = a * size + b, b * size + a
    cast = np.zeros((len(VOTES), 4, len(a)), np.float32)

    # The eighth root of a sum of eighth powers is nearly the largest term, so a matrix product finds the best chain.
    before, overlap = np.square(np.square(np.square(table[[BEFORE, OVERLAP]], dtype=float)))
    chained = np.stack([before @ before, before @ overlap + overlap @ before]).reshape(2, -1)
    for label, pairs in (BEFORE, forward), (AFTER, backward):
        cast[4:6, label] = np.sqrt(np.sqrt(np.sqrt(chained.take(pairs, axis=1))))

    # Each kernel says how far one event can stand in for another; the pair then borrows the labels of its stand-ins.
    table[OVERLAP].flat[:: size + 1] = 1
    unlike = _unlikeness(table)
    distances = [np.abs(steps[:, None] - steps), *(unlike / scale for scale in _LIKENESS)]
    kernels = np.stack([chains[:, None] == chains, *np.exp(-np.minimum(distances, _STEEPEST))])[:, None]
    pooled = (kernels @ table[[BEFORE, OVERLAP, UNKNOWN]] @ kernels).reshape(len(kernels), 3, -1)
    shares = np.empty((len(kernels), 4, len(a)), np.float32)
    shares[:, [BEFORE, OVERLAP, UNKNOWN]], shares[:, AFTER] = pooled.take(forward, axis=2), pooled[:, 0, backward]

    own = _logs(table.reshape(4, -1).take(forward, axis=1))
    cast[:4], cast[6] = _logs(shares) - own, own
    cast[7, OVERLAP] = cast[8, UNKNOWN] = 1
    return cast


def _unlikeness(table: np.ndarray) -> np.ndarray:
    """The mean squared difference of two events' relations to the events that both are paired with."""
    paired = (table.sum(axis=0) > 0).astype(np.float32)
    squares = np.square(table).sum(axis=0) @ paired
    products = (table @ table.transpose(0, 2, 1)).sum(axis=0)
    shared = paired @ paired
    return np.where(shared, (squares + squares.T - 2 * products) / np.maximum(shared, 1), np.inf)


def _logs(shares: np.ndarray) -> np.ndarray:
    """Log-probabilities over the labels, less their mean. The labels are the last axis but one."""
    logs = np.log(shares / np.maximum(shares.sum(axis=-2, keepdims=True), 1e-12) + _SMALLEST)
    return logs - logs.mean(axis=-2, keepdims=True)
