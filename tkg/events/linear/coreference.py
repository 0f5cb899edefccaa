"""Which mentions name the very same happening."""

import numpy as np

from tkg.events.linear.arrays import Groups, bucket, one_hot, ranges, sigmoid, table
from tkg.events.linear.hashing import Array, Keys, Templates
from tkg.events.linear.similarity import likeness, synonymy
from tkg.events.linear.stages import DocumentState, Stage
from tkg.events.linear.time_features import ORDERS

REACH = 60
"""A mention is compared with this many before it; a chain may run further, link by link."""
THRESHOLD = 0.3

_FEATURES = Templates(
    """a_word+b_word a_sense+b_sense a_type+b_type a_word+synonymy b_word+synonymy b_type+synonymy
    a_tag+b_tag+synonymy b_previous+synonymy b_next+synonymy a_previous+synonymy a_next+synonymy
    a_previous_kind+b_previous_kind a_next_kind+b_next_kind b_previous2 a_governor b_governor
    sentences+synonymy events+synonymy sentences+b_type a_position+synonymy a_status+b_status
    same_previous+same_next+synonymy b_has_subject+synonymy b_word+a_type b_opener
    a_middle+b_middle b_middle+synonymy b_type+b_genre+synonymy""",
    0.7,
)


def _candidates(state: DocumentState) -> Array:
    """Rows `(mention, earlier mention)`, without those that have nothing in common."""
    events = np.arange(state.size)
    rows = ranges(np.maximum(events - REACH, 0), events)
    if not len(rows):
        return rows
    later, earlier = rows.T
    types = state.likeliest("type")
    # A noun such as 事故 or 活动 may stand for an event of any type.
    vague = (state.probabilities["type"].max(axis=1) < 0.5) | state.mentions.nominal
    return rows[(types[later] == types[earlier]) | vague[later] | (synonymy(state, later, earlier) > 0)]


def _features(state: DocumentState, rows: Array) -> list[Keys]:
    m, (b, a) = state.mentions, rows.T
    own = m.atoms | {"type": state.likeliest("type"), "status": state.likeliest("status")}
    atoms = {f"{side}_{name}": values[events] for side, events in (("a", a), ("b", b)) for name, values in own.items()}
    atoms |= {
        "synonymy": synonymy(state, a, b),
        "sentences": bucket(m.sentence[b] - m.sentence[a]),
        "events": bucket(b - a),
        "same_previous": atoms["a_previous"] == atoms["b_previous"],
        "same_next": atoms["a_next"] == atoms["b_next"],
    }
    return [_FEATURES(atoms)]


def _context(state: DocumentState, rows: Array, scores: Array) -> Array:
    m, (b, a) = state.mentions, rows.T
    return table(
        Groups(b).relative_scores(scores),
        sigmoid(scores),
        Groups(a).max(scores),
        likeness(state, a, b),
        one_hot(state.timing.order(state.time[a], state.time[b]), len(ORDERS)),
        one_hot(m.sentence[b] - m.sentence[a], 3),
        np.log(b - a),
        m.sentence[a] == 0,
        m.nominal[a],
        m.nominal[b],
        state.time_probability[b],
        state.probabilities["type"][b],
    )


def _keep(state: DocumentState, rows: Array, probabilities: Array) -> None:
    """Each mention joins the chain that it fits best, so that one doubtful link does not merge two happenings."""
    chains, probability = state.first_mention, probabilities[:, 1]
    starts = np.searchsorted(rows[:, 0], np.arange(state.size + 1))
    for mention in np.unique(rows[probability > THRESHOLD, 0]):
        own = slice(starts[mention], starts[mention + 1])
        options = chains[rows[own, 1]]
        groups = Groups(options)
        fit = (groups.max(probability[own]) + groups.sum(probability[own]) / groups.sizes) / 2
        if fit.max() > THRESHOLD:
            chains[mention] = options[fit.argmax()]
    np.maximum.at(state.antecedent_probability, rows[:, 0], probability)


COREFERENCE = Stage("coreference", 2, _candidates, _features, _context, _keep)
