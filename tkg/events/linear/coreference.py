"""Which mentions name the very same happening."""

import numpy as np

from tkg.events.linear.arrays import Groups, bucket, one_hot, ranges, sigmoid, table
from tkg.events.linear.hashing import Array, Keys, Templates
from tkg.events.linear.similarity import likeness, synonymy
from tkg.events.linear.stages import Reading, Stage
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


def _candidates(reading: Reading) -> Array:
    """Rows `(mention, earlier mention)`, without those that have nothing in common."""
    events = np.arange(reading.size)
    rows = ranges(np.maximum(events - REACH, 0), events)
    if not len(rows):
        return rows
    later, earlier = rows.T
    types = reading.likeliest("type")
    # A noun such as 事故 or 活动 may stand for an event of any type.
    vague = (reading.chances["type"].max(axis=1) < 0.5) | reading.mentions.nominal
    return rows[(types[later] == types[earlier]) | vague[later] | (synonymy(reading, later, earlier) > 0)]


def _features(reading: Reading, rows: Array) -> list[Keys]:
    m, (b, a) = reading.mentions, rows.T
    own = m.atoms | {"type": reading.likeliest("type"), "status": reading.likeliest("status")}
    atoms = {f"{side}_{name}": values[events] for side, events in (("a", a), ("b", b)) for name, values in own.items()}
    atoms |= {
        "synonymy": synonymy(reading, a, b),
        "sentences": bucket(m.sentence[b] - m.sentence[a]),
        "events": bucket(b - a),
        "same_previous": atoms["a_previous"] == atoms["b_previous"],
        "same_next": atoms["a_next"] == atoms["b_next"],
    }
    return [_FEATURES(atoms)]


def _context(reading: Reading, rows: Array, scores: Array) -> Array:
    m, (b, a) = reading.mentions, rows.T
    return table(
        Groups(b).rivalry(scores),
        sigmoid(scores),
        Groups(a).max(scores),
        likeness(reading, a, b),
        one_hot(reading.timing.order(reading.time[a], reading.time[b]), len(ORDERS)),
        one_hot(m.sentence[b] - m.sentence[a], 3),
        np.log(b - a),
        m.sentence[a] == 0,
        m.nominal[a],
        m.nominal[b],
        reading.time_chance[b],
        reading.chances["type"][b],
    )


def _keep(reading: Reading, rows: Array, chances: Array) -> None:
    """Each mention joins the chain that it fits best, so that one doubtful link does not merge two happenings."""
    chains, chance = reading.first_mention, chances[:, 1]
    starts = np.searchsorted(rows[:, 0], np.arange(reading.size + 1))
    for mention in np.unique(rows[chance > THRESHOLD, 0]):
        own = slice(starts[mention], starts[mention + 1])
        options = chains[rows[own, 1]]
        groups = Groups(options)
        fit = (groups.max(chance[own]) + groups.sum(chance[own]) / groups.sizes) / 2
        if fit.max() > THRESHOLD:
            chains[mention] = options[fit.argmax()]
    np.maximum.at(reading.antecedent_chance, rows[:, 0], chance)


COREFERENCE = Stage("coreference", 2, _candidates, _features, _context, _keep)
