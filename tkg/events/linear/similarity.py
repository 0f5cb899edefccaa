"""How alike two events are: the paper's semantic features, which coreference uses too."""

import numpy as np

from tkg.events.linear.arrays import table
from tkg.events.linear.hashing import Array
from tkg.events.linear.passage import KIND
from tkg.events.linear.stages import NOTHING, Reading

_BITS = 256
_CONTENT = range(KIND["verb"], KIND["number"] + 1)


def _sets(reading: Reading, starts: Array, stops: Array, width: int) -> Array:
    """The content words of each stretch, as the bits of a set."""
    p = reading.passage
    content = (p.kind >= _CONTENT.start) & (p.kind < _CONTENT.stop)
    places = p.window(np.where(content, p.suffix % _BITS + 1, 0), starts, stops, width)
    present = np.zeros((len(starts), _BITS + 1), bool)
    present[np.arange(len(starts))[:, None], places] = True
    return np.packbits(present[:, 1:], axis=1).view(np.uint64)


def _share(one: Array, other: Array) -> Array:
    """The part of the smaller set that both hold."""
    sizes = np.minimum(np.bitwise_count(one).sum(axis=-1), np.bitwise_count(other).sum(axis=-1))
    return np.bitwise_count(one & other).sum(axis=-1) / np.maximum(sizes, 1)


def _closeness(vectors: Array, one: Array, other: Array) -> Array:
    return np.einsum("ij,ij->i", vectors[one], vectors[other])


def synonymy(reading: Reading, one: Array, other: Array) -> Array:
    """3 for the same trigger, 2 for synonyms, 1 for triggers that share a character, else 0."""
    m = reading.mentions
    shared = (m.characters[one][:, :, None] == m.characters[other][:, None, :]).any(axis=(1, 2))
    synonyms = (m.sense[one] == m.sense[other]) & (m.sense[one] > 0)
    return np.where(m.word[one] == m.word[other], 3, np.where(synonyms, 2, shared))


def likeness(reading: Reading, one: Array, other: Array) -> Array:
    """What two events share: trigger, type, status, time, arguments (across roles too), and the words around them."""
    p, m = reading.passage, reading.mentions
    events, places = np.unique(np.concatenate([one, other]), return_inverse=True)
    a, b = places[: len(one)], places[len(one) :]
    first, last, at = reading.argument_first[events], reading.argument_last[events], m.first[events]
    arguments = _sets(reading, first.ravel(), last.ravel() + 1, 12).reshape(*first.shape, -1)
    clauses = _sets(reading, p.clause_start[at], p.clause_stop[at], 24)
    sentences = _sets(reading, p.sentence_start[at], p.sentence_stop[at], 48)
    modifiers = _sets(reading, np.maximum(at - 3, p.clause_start[at]), at, 3)
    both_dated = reading.time_chance[one] * reading.time_chance[other]
    same_time = reading.timing.value[reading.time[one]] == reading.timing.value[reading.time[other]]
    return table(
        synonymy(reading, one, other)[:, None] == np.arange(1, 4),
        *((reading.chances[name][one] * reading.chances[name][other]).sum(axis=1) for name in ("type", "status")),
        both_dated * same_time,
        both_dated * ~same_time,
        (last[a] != NOTHING) & (last[b] != NOTHING),
        (last[a] != NOTHING) & (last[a] == last[b]),
        _share(arguments[a], arguments[b]),
        _share(arguments[a, :2], arguments[b, 1::-1]),
        _share(clauses[a], clauses[b]),
        _share(sentences[a], sentences[b]),
        _share(modifiers[a], clauses[b]),
        _share(modifiers[b], clauses[a]),
        _closeness(m.vector, one, other),
        _closeness(p.clause_topic, m.clause[one], m.clause[other]),
        _closeness(p.sentence_topic, m.sentence[one], m.sentence[other]),
    )
