"""The features of a pair of events `a` and `b`, in the five families of the global-inference paper."""

import numpy as np

from tkg.events.linear.arrays import Groups, bucket, one_hot, table
from tkg.events.linear.hashing import Array, Keys, Templates, bag
from tkg.events.linear.mentions import LINK_CUES
from tkg.events.linear.scorer import linear_probabilities
from tkg.events.linear.similarity import likeness, synonymy
from tkg.events.linear.stages import DocumentState
from tkg.events.linear.time_features import ORDERS
from tkg.events.linear.word_table import KIND

_LEXICAL = Templates(
    """a_word b_word a_tag+b_tag a_previous b_previous a_next b_next a_previous_tag+a_next_tag
    b_previous_tag+b_next_tag a_tense_cue b_tense_cue a_word+b_word a_sense+b_sense a_word+reach b_word+reach
    a_middle b_middle a_coarse+b_coarse""",
    0.6,
)
_SYNTACTIC = Templates(
    """path a_governor b_governor a_governor+reach b_governor+reach a_closer+reach b_opener+reach a_next+reach
    b_next+reach b_previous+reach a_preposition+reach b_has_subject+reach a_reported+b_reported+reach""",
    0.6,
)
_EVENT = Templates(
    """a_type+b_type a_type+b_type+reach a_status+b_status a_status+a_type b_status+b_type a_word+b_type
    a_type+b_word a_time b_time a_age+b_age a_agent b_agent a_patient b_patient a_place b_place
    a_type+b_type+a_genre""",
    0.6,
)
_PAIRWISE = Templates(
    "connective+reach order+vague order+a_type order+b_type events+reach a_position+b_position a_type+b_reported+reach"
)
_SEMANTIC = Templates("synonymy+reach synonymy+a_type same_chain")
_BETWEEN = [KIND[kind] for kind in (*LINK_CUES, "report", "of", "and", "purpose", "time")]
_STORY = ("status", "extent", "beginning", "ending")


def _reach(state: DocumentState, a: Array, b: Array) -> Array:
    """0 in one clause, 1 in neighbouring clauses, 2 in one sentence, 3 in neighbouring sentences, else 4."""
    m = state.mentions
    sentences = m.sentence[b] - m.sentence[a]
    return np.where(sentences > 0, np.minimum(sentences + 2, 4), np.minimum(m.clause[b] - m.clause[a], 2))


def lexical_features(state: DocumentState, rows: Array) -> list[Keys]:
    p, m, timing, (a, b) = state.word_table, state.mentions, state.timing, rows.T
    time = np.where(state.linked, state.time, -1)
    agent, patient, place = p.word[state.argument_last].T
    own = m.atoms | {"type": state.likeliest("type"), "status": state.likeliest("status")}
    own |= {"time": timing.shape[time], "age": timing.age[time], "agent": agent, "patient": patient, "place": place}
    atoms = {f"{side}_{name}": values[events] for side, events in (("a", a), ("b", b)) for name, values in own.items()}
    reach = _reach(state, a, b)
    atoms |= {
        "reach": reach,
        "path": p.path(m.last[a], m.first[b]),
        "connective": p.word[p.latest(m.first[b], np.maximum(m.last[a], p.sentence_start[m.first[b]]), *LINK_CUES)],
        "order": timing.order(time[a], time[b]),
        "vague": timing.vague[time[a]] + 2 * timing.vague[time[b]],
        "events": bucket(b - a),
        "synonymy": synonymy(state, a, b),
        "same_chain": state.first_mention[a] == state.first_mention[b],
    }
    between = p.window(p.word, np.where(reach < 3, m.last[a] + 1, p.size), m.first[b], 10)
    return [
        *(family(atoms) for family in (_LEXICAL, _SYNTACTIC, _EVENT, _PAIRWISE, _SEMANTIC)),
        bag("in", between, 0.3),
    ]


def _event_columns(state: DocumentState) -> Array:
    """What the earlier stages believe of each event, and of the other mentions of the same happening."""
    story = table(*(state.probabilities[name] for name in _STORY))
    chains = Groups(state.first_mention)
    return table(
        state.probabilities["type"],
        story,
        chains.sum(story) / chains.sizes[:, None],
        np.log(chains.sizes),
        state.antecedent_probability,
        state.time_probability,
        state.time_profile,
        state.mentions.surroundings[:, -9:],
    )


def _time_orders(state: DocumentState, a: Array, b: Array) -> Array:
    """How the two times lie, weighed by how sure the links are: the events' own, then the surest of their chains."""
    chains = Groups(state.first_mention)
    best = chains.best(state.time_probability)
    surest = best[np.searchsorted(state.first_mention[best], state.first_mention)]
    parts = []
    for one, other in ((a, b), (surest[a], surest[b])):
        first, second = state.time[one], state.time[other]
        order = one_hot(state.timing.order(first, second), len(ORDERS))[:, 1:]
        weighed = order * (state.time_probability[one] * state.time_probability[other])[:, None]
        vague = (state.timing.vague[first] | state.timing.vague[second])[:, None]
        parts += [weighed * vague, weighed * ~vague]
    return table(*parts)


def _standing(rows: Array, probabilities: Array) -> tuple[Array, Array]:
    """For each event of a pair, how it is ordered on average against all the others."""
    groups = Groups(rows.T.ravel())
    both = np.vstack([probabilities, probabilities[:, [1, 0, 2, 3]]])
    means = groups.others(both)
    return means[: len(rows)], means[len(rows) :]


def context_features(state: DocumentState, rows: Array, scores: Array) -> Array:
    p, m, (a, b) = state.word_table, state.mentions, rows.T
    events, probabilities, chain = _event_columns(state), linear_probabilities(scores), state.first_mention
    reach = _reach(state, a, b)
    between = p.count(np.minimum(m.last[a] + 1, m.first[b]), m.first[b])[:, _BETWEEN] > 0
    return table(
        scores,
        probabilities,
        *_standing(rows, probabilities),
        events[a],
        events[b],
        _time_orders(state, a, b),
        likeness(state, a, b),
        one_hot(np.sign(chain[b] - chain[a]) + 1, 3),
        one_hot(reach, 5),
        between * (reach < 4)[:, None],
        p.paragraph[m.first[a]] == p.paragraph[m.first[b]],
        np.log(b - a),
        one_hot(np.full(len(a), p.genre), 3),
        np.full(len(a), np.log(min(state.size, 60))),
    )
