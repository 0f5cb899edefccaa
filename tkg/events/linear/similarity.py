"""How alike two events are: the paper's semantic features, which coreference uses too."""

import numpy as np

from tkg.events.linear.arrays import table
from tkg.events.linear.hashing import Array
from tkg.events.linear.stages import NOTHING, DocumentState
from tkg.events.linear.word_table import KIND

_BITS = 256
_CONTENT = range(KIND["verb"], KIND["number"] + 1)


def _sets(state: DocumentState, starts: Array, stops: Array, width: int) -> Array:
    """The content words of each stretch, as the bits of a set."""
    p = state.word_table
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


def synonymy(state: DocumentState, one: Array, other: Array) -> Array:
    """3 for the same trigger, 2 for synonyms, 1 for triggers that share a character, else 0."""
    m = state.mentions
    shared = (m.characters[one][:, :, None] == m.characters[other][:, None, :]).any(axis=(1, 2))
    synonyms = (m.sense[one] == m.sense[other]) & (m.sense[one] > 0)
    return np.where(m.word[one] == m.word[other], 3, np.where(synonyms, 2, shared))


def likeness(state: DocumentState, one: Array, other: Array) -> Array:
    """What two events share: trigger, type, status, time, arguments (across roles too), and the words around them."""
    p, m = state.word_table, state.mentions
    events, places = np.unique(np.concatenate([one, other]), return_inverse=True)
    a, b = places[: len(one)], places[len(one) :]
    first, last, at = state.argument_first[events], state.argument_last[events], m.first[events]
    arguments = _sets(state, first.ravel(), last.ravel() + 1, 12).reshape(*first.shape, -1)
    clauses = _sets(state, p.clause_start[at], p.clause_stop[at], 24)
    sentences = _sets(state, p.sentence_start[at], p.sentence_stop[at], 48)
    modifiers = _sets(state, np.maximum(at - 3, p.clause_start[at]), at, 3)
    both_dated = state.time_probability[one] * state.time_probability[other]
    same_time = state.timing.value[state.time[one]] == state.timing.value[state.time[other]]
    return table(
        synonymy(state, one, other)[:, None] == np.arange(1, 4),
        *(
            (state.probabilities[name][one] * state.probabilities[name][other]).sum(axis=1)
            for name in ("type", "status")
        ),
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
