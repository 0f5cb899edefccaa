"""The right class of each row of each stage, read from a labelled document."""

from collections.abc import Callable, Sequence

import numpy as np

from tkg.events.linear.attributes import EXTENTS, THIRDS
from tkg.events.linear.hashing import Array
from tkg.events.linear.stages import NOTHING, DocumentState
from tkg.records import EVENT_TYPES, LABELS, ROLES, STATUSES, Span
from tkg.training.corpus import Labelled
from tkg.training.linear.learners import UNLABELLED


def _owners(length: int, spans: Sequence[Span]) -> Array:
    """For each character, the span that covers it."""
    owners = np.full(length + 1, NOTHING)
    for number, (start, end) in enumerate(spans):
        owners[start:end] = number
    return owners


def _trigger(labelled: Labelled, state: DocumentState, rows: Array) -> Array:
    """Of the words that a trigger touches, the one that holds most of it stands for it."""
    p = state.word_table
    labels = np.zeros(p.size, int)
    for event in labelled.events:
        labels[np.bincount(p.holding(np.arange(event.start, event.end))).argmax()] = 1
    return labels[rows[:, 0]]


def _trigger_span(labelled: Labelled, state: DocumentState, rows: Array) -> Array:
    spans = {(event.start, event.end) for event in labelled.events}
    right = np.array([(start, end) in spans for _, start, end in rows.tolist()])
    return np.where(np.isin(rows[:, 0], rows[right, 0]), right, UNLABELLED)


def _type(labelled: Labelled, _reading: DocumentState, _rows: Array) -> Array:
    return np.array([EVENT_TYPES.index(event.type) for event in labelled.events])


def _status(labelled: Labelled, _reading: DocumentState, _rows: Array) -> Array:
    return np.array([STATUSES.index(event.status) for event in labelled.events])


def _extent(labelled: Labelled, _reading: DocumentState, _rows: Array) -> Array:
    def extent(event_id: str) -> int:
        if event_id not in labelled.places:
            return UNLABELLED
        place = labelled.places[event_id]
        if place is None:
            return EXTENTS.index("unplaced")
        return EXTENTS.index(
            "somewhere in a window" if place.window else "lasting" if place.low < place.high else "instant"
        )

    return np.array([extent(event.id) for event in labelled.events])


def _shares(labelled: Labelled) -> tuple[Array, Array]:
    """For each event, the part of the events ordered against it that come before, and after; NaN if there are none."""
    position = {event.id: number for number, event in enumerate(labelled.events)}
    counts = np.zeros((len(position), len(LABELS)))
    for (a, b), relation in labelled.relations.items():
        label = LABELS.index(relation)
        counts[position[a], label] += 1
        counts[position[b], (1, 0, 2, 3)[label]] += 1
    ordered = counts[:, :3].sum(axis=1)
    ordered[ordered == 0] = np.nan
    return counts[:, 1] / ordered, counts[:, 0] / ordered


def _third(shares: Array) -> Array:
    """Overlaps keep most shares low, so these cuts make the three classes about equally common."""
    return np.where(np.isnan(shares), UNLABELLED, np.digitize(shares, [0.1, 0.45]))


def _beginning(labelled: Labelled, _reading: DocumentState, _rows: Array) -> Array:
    return _third(_shares(labelled)[0])


def _ending(labelled: Labelled, _reading: DocumentState, _rows: Array) -> Array:
    thirds = _third(_shares(labelled)[1])
    return np.where(thirds == UNLABELLED, UNLABELLED, len(THIRDS) - 1 - thirds)


def _time_link(labelled: Labelled, state: DocumentState, rows: Array) -> Array:
    """The times are those that the normalizer found; one is right where it shares text with the labelled one."""
    owners = _owners(len(labelled.document.text), [(time.start, time.end) for time in state.times])
    found = {time.id: owners[time.start : time.end].max() for time in labelled.times}
    right = np.array([found[event.linked_time] if event.linked_time else NOTHING for event in labelled.events])
    missed = np.array([event.linked_time is not None for event in labelled.events]) & (right == NOTHING)
    return np.where(missed[rows[:, 0]], UNLABELLED, right[rows[:, 0]] == rows[:, 1])


def _argument_words(labelled: Labelled, state: DocumentState) -> tuple[Array, Array]:
    """The first and the last word of each event's argument in each role."""
    offsets = np.full((len(labelled.events), len(ROLES), 2), NOTHING)
    for number, event in enumerate(labelled.events):
        for argument in event.args:
            offsets[number, ROLES.index(argument.role)] = argument.start, argument.end - 1
    words = np.where(offsets == NOTHING, NOTHING, state.word_table.holding(offsets))
    return words[..., 0], words[..., 1]


def _argument_head(labelled: Labelled, state: DocumentState, rows: Array) -> Array:
    if not labelled.has_arguments:
        return np.full(len(rows), UNLABELLED)
    heads = _argument_words(labelled, state)[1][rows[:, 0]] == rows[:, 1:]
    return np.where(heads.any(axis=1), heads.argmax(axis=1) + 1, 0)


def _argument_start(labelled: Labelled, state: DocumentState, rows: Array) -> Array:
    """A start is taught only where the head that was found lies in the labelled argument."""
    first, last = (words.ravel()[rows[:, 0]] for words in _argument_words(labelled, state))
    heads = state.argument_last.ravel()[rows[:, 0]]
    return np.where((first <= heads) & (heads <= last), rows[:, 1] == first, UNLABELLED)


def _coreference(labelled: Labelled, _reading: DocumentState, rows: Array) -> Array:
    chains = np.array([event.same_as or event.id for event in labelled.events])
    return (chains[rows[:, 0]] == chains[rows[:, 1]]).astype(int)


def _pair(labelled: Labelled, _reading: DocumentState, rows: Array) -> Array:
    ids = [event.id for event in labelled.events]
    return np.array([LABELS.index(labelled.relations[ids[a], ids[b]]) for a, b in rows.tolist()])


ANSWERS: dict[str, Callable[[Labelled, DocumentState, Array], Array]] = {
    "trigger": _trigger,
    "trigger_span": _trigger_span,
    "type": _type,
    "time_link": _time_link,
    "status": _status,
    "extent": _extent,
    "beginning": _beginning,
    "ending": _ending,
    "argument_head": _argument_head,
    "argument_start": _argument_start,
    "coreference": _coreference,
    "pair": _pair,
}
"""By the name of the stage."""
