"""An event's type and status, and three guesses at where it lies in the story, which the pair classifier uses."""

from functools import partial

import numpy as np

from tkg.events.linear.arrays import Groups, shifted, table
from tkg.events.linear.hashing import Array, Keys, Templates, bag
from tkg.events.linear.scorer import linear_probabilities
from tkg.events.linear.stages import DocumentState, Stage
from tkg.records import EVENT_TYPES, STATUSES

EXTENTS = ("instant", "lasting", "somewhere in a window", "unplaced")
THIRDS = ("early", "middle", "late")

_MEANING = Templates("word sense", 2.0)
_MEANING_AROUND = Templates(
    """whole tag first last previous next word+next previous+word previous_event next_event coarse middle fine
    previous_class next_class genre word+genre""",
    0.6,
)
_TENSE = Templates(
    """word sense type tag previous previous2 next next2 previous_kind+next_kind next_kind+next2_kind opener closer
    tense_cue tense_cue+type far_tense_cue link_cue governor preposition reported+quoted reported+type position
    from_end type+position time time_shape time_age+time_near time_age+type time_shape+type type+tag type+next_kind
    type+previous_kind previous_event next_event coarse middle fine previous_class next_class type+genre
    position+genre word+genre""",
    0.8,
)


def _events(state: DocumentState) -> Array:
    return np.arange(state.size)[:, None]


def _atoms(state: DocumentState, events: Array) -> dict[str, Array]:
    return {name: values[events] for name, values in state.mentions.atoms.items()}


def _type_features(state: DocumentState, rows: Array) -> list[Keys]:
    p, m, events = state.word_table, state.mentions, rows[:, 0]
    first, last, atoms = m.first[events], m.last[events], _atoms(state, events)
    start, stop = p.sentence_start[first], p.sentence_stop[last]
    return [
        _MEANING(atoms),
        _MEANING_AROUND(atoms),
        bag("stem", m.stems[events], 0.7),
        bag("character", m.characters[events]),
        bag("near", p.window(p.word, start, first, 6), 0.35),
        bag("near", p.window(p.word, last + 1, np.minimum(last + 8, p.clause_stop[last]), 7), 0.45),
        bag("classes", p.window(p.middle, p.clause_start[first], p.clause_stop[last], 14), 0.35),
        bag("senses", p.window(p.sense, start, np.minimum(last + 15, stop), 30), 0.3),
    ]


def _tense_features(state: DocumentState, rows: Array) -> list[Keys]:
    p, m, timing, events = state.word_table, state.mentions, state.timing, rows[:, 0]
    first, last = m.first[events], m.last[events]
    time = np.where(state.linked[events], state.time[events], -1)
    atoms = _atoms(state, events) | {
        "type": state.probabilities["type"][events].argmax(axis=1),
        "time": timing.spelling[time],
        "time_shape": timing.shape[time],
        "time_age": timing.age[time],
        "time_near": np.append(p.sentence[p.time_first], -1)[time] == m.sentence[events],
    }
    clause = p.clause_start[first]
    return [
        _TENSE(atoms),
        bag("character", m.characters[events], 0.4),
        bag("clause", p.window(p.word, clause, first, 10), 0.5),
        bag("classes", p.window(p.middle, clause, p.clause_stop[last], 14), 0.3),
        bag("clause kinds", p.window(p.kind + 1, clause, first, 6), 0.3),
        bag("sentence", p.window(p.word, p.sentence_start[first], clause, 20), 0.25),
        bag("after", p.window(p.word, last + 1, np.minimum(last + 11, p.sentence_stop[last]), 10), 0.3),
    ]


def _neighbourhood(state: DocumentState, events: Array, scores: Array) -> Array:
    """An event's own scores, and those of the events around it."""
    m, probabilities = state.mentions, linear_probabilities(scores)
    sentence = m.sentence[events][:, None]
    return table(
        scores,
        probabilities,
        *(shifted(probabilities, step) * (0.5 + 0.5 * (shifted(sentence, step) == sentence)) for step in (-1, 1)),
        Groups(m.sentence[events]).others(probabilities),
        Groups(m.word[events]).others(probabilities),
        np.broadcast_to(probabilities.mean(axis=0), probabilities.shape),
    )


def _status_context(state: DocumentState, rows: Array, scores: Array) -> Array:
    events = rows[:, 0]
    return table(
        _neighbourhood(state, events, scores),
        state.time_profile[events],
        state.mentions.surroundings[events],
        state.probabilities["type"][events],
        state.word_table.sentence_topic[state.mentions.sentence[events]],
    )


def _story_context(state: DocumentState, rows: Array, scores: Array) -> Array:
    events = rows[:, 0]
    return table(
        _status_context(state, rows, scores), state.probabilities["status"][events], _date_ranks(state)[events]
    )


def _date_ranks(state: DocumentState) -> Array:
    """The share of the text's events that are dated before, after and like each event."""
    bounds = state.timing.bounds(np.where(state.linked, state.time, -1))
    dated = bounds.min(axis=0) >= 0
    starts, ends = np.sort(bounds[:, dated], axis=1)
    earlier = np.searchsorted(ends, bounds[0])
    later = len(starts) - np.searchsorted(starts, bounds[1], side="right")
    return table(earlier, later, len(starts) - earlier - later) * dated[:, None] / state.size


def _keep(name: str, state: DocumentState, _rows: Array, probabilities: Array) -> None:
    state.probabilities[name] = probabilities


def _guess(name: str, classes: int) -> Stage:
    return Stage(name, classes, _events, _tense_features, _story_context, partial(_keep, name))


TYPE = Stage("type", len(EVENT_TYPES), _events, _type_features, None, partial(_keep, "type"))
STATUS = Stage("status", len(STATUSES), _events, _tense_features, _status_context, partial(_keep, "status"))
EXTENT = _guess("extent", len(EXTENTS))
BEGINNING = _guess("beginning", len(THIRDS))
ENDING = _guess("ending", len(THIRDS))
