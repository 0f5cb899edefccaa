"""Which time expression says when an event happens, in its own sentence or carried over from an earlier one."""

import numpy as np

from tkg.events.linear.arrays import Groups, bucket, one_hot, ranges, scores_at, shifted, sigmoid, table
from tkg.events.linear.hashing import Array, Keys, Templates, bag
from tkg.events.linear.mentions import LINK_CUES, TENSE_CUES
from tkg.events.linear.stages import DocumentState, Stage
from tkg.events.linear.word_table import KIND

BEHIND, AHEAD = 6, 2
"""The candidates are this many times on each side of the trigger, and the text's first time."""
THRESHOLD = 0.25

_BETWEEN = [KIND[kind] for kind in (*TENSE_CUES, *LINK_CUES, "report", "of", "verb")]
_FEATURES = Templates(
    """rank+reach rank+clauses rank+events distance time+reach shape+reach shape+rank age+reach age+rank
    before_time+reach after_time+reach after_time+rank before_time+after_time after_time_kind+reach+rank
    word+reach word+rank type+reach+rank type+shape type+age+reach sense+reach tag+reach next+reach previous+reach
    next_kind+rank tense_cue+age far_tense_cue+age tense_cue+shape tense_cue+reach link_cue+reach opener+reach
    governor+reach path reported+reach+rank reported+time_reported+reach time_opens+reach+rank
    first_time+reach+position has_subject+reach+rank owner+reach owner_type+type+reach same_word+reach
    time_closer+reach paragraphs+rank enclosed+reach""",
    0.7,
)


def _times_before(state: DocumentState, events: Array) -> Array:
    return np.searchsorted(state.word_table.time_first, state.mentions.first[events], side="right")


def _candidates(state: DocumentState) -> Array:
    passed = _times_before(state, np.arange(state.size))
    lowest = np.maximum(passed - BEHIND - 1, 0)
    rows = ranges(lowest, np.minimum(passed + AHEAD, len(state.times)))
    rows[rows[:, 1] == lowest[rows[:, 0]], 1] = 0
    return rows


def _layout(state: DocumentState, rows: Array) -> dict[str, Array]:
    """How each time lies to its event in the text."""
    p, m, (events, times) = state.word_table, state.mentions, rows.T
    at, first, last = m.first[events], p.time_first[times], p.time_last[times]
    passed = _times_before(state, events)
    ahead = times >= passed
    owner = np.minimum(np.searchsorted(m.first, last), state.size - 1)
    sentences = np.abs(p.sentence[at] - p.sentence[first])
    return {
        "at": at,
        "time_first": first,
        "time_last": last,
        "ahead": ahead,
        "owner_event": owner,
        "rank": np.clip(passed - times - ahead, -AHEAD, BEHIND),
        "reach": np.minimum(sentences + (p.clause[at] != p.clause[first]), 4) + 5 * ahead,
        "clauses": bucket(p.clause[at] - p.clause[first]),
        "events": bucket(events - owner),
        "distance": bucket(at - last),
        "paragraphs": np.minimum(np.abs(p.paragraph[at] - p.paragraph[first]), 2),
        "time_opens": (first - p.sentence_start[first] < 2) * 1 + (first - p.clause_start[first] < 2),
        "time_reported": p.latest(first, p.sentence_start[first], "report") >= 0,
        "first_time": times == 0,
        "same_word": m.word[owner] == m.word[events],
        "enclosed": p.quoted[first] + 2 * p.bracketed[first] + 4 * p.quoted[at],
    }


def _features(state: DocumentState, rows: Array) -> list[Keys]:
    p, m, timing, (events, times) = state.word_table, state.mentions, state.timing, rows.T
    layout, types = _layout(state, rows), state.likeliest("type")
    at, first, last = layout["at"], layout["time_first"], layout["time_last"]
    atoms = {name: values[events] for name, values in m.atoms.items()} | layout
    atoms |= {
        "type": types[events],
        "time": timing.spelling[times],
        "shape": timing.shape[times],
        "age": timing.age[times],
        "before_time": p.word[first - 1],
        "after_time": p.word[last + 1],
        "after_time_kind": p.kind[last + 1],
        "time_closer": p.word[p.clause_stop[last] - 2],
        "owner": m.word[layout["owner_event"]],
        "owner_type": types[layout["owner_event"]],
        "path": p.path(last, at) + layout["ahead"],
    }
    between = p.window(p.word, np.minimum(last, at) + 1, np.maximum(first, at), 12)
    return [_FEATURES(atoms), bag("between", between, 0.25, paired_with=layout["rank"] == 1)]


def _context(state: DocumentState, rows: Array, scores: Array) -> Array:
    p, m, timing, (events, times) = state.word_table, state.mentions, state.timing, rows.T
    layout, probability = _layout(state, rows), sigmoid(scores)
    at, first = layout["at"], layout["time_first"]
    nearest = _times_before(state, events) - 1
    return table(
        Groups(events).relative_scores(scores),
        Groups(events).sum(probability),
        *(scores_at(rows, probability, step) for step in (-2, -1, 1)),
        Groups((events << 32) + timing.value[times]).sum(probability) - probability,
        Groups(times).others(probability),
        Groups(times).max(probability),
        Groups((m.word[events] << 20) + times).others(probability),
        Groups((m.sense[events] << 20) + times).others(probability) * (m.sense[events] > 0)[:, None],
        Groups((m.sentence[events] << 20) + times).others(probability),
        (shifted(m.sentence, -1) == m.sentence)[events],
        one_hot(layout["rank"] + AHEAD, AHEAD + 5),
        one_hot(layout["reach"], 8),
        layout["distance"],
        layout["events"],
        layout["paragraphs"],
        layout["time_opens"],
        layout["first_time"],
        timing.profile[times],
        timing.profile[nearest],
        one_hot(timing.order(times, nearest), 7),
        p.count(np.minimum(first, at), np.maximum(first, at))[:, _BETWEEN] > 0,
        m.surroundings[events],
        state.probabilities["type"][events],
    )


def _keep(state: DocumentState, rows: Array, probabilities: Array) -> None:
    (events, times), probability = rows.T, probabilities[:, 1]
    # 今天（6月28日） is one answer written twice, so its chances add up.
    pooled = Groups((events << 32) + state.timing.value[times]).sum(probability)
    groups = Groups(events)
    best = groups.best(pooled + probability / 100)
    state.time[events[best]] = times[best]
    state.time_probability[events[best]] = np.minimum(pooled[best], 1)
    state.linked = state.time_probability > THRESHOLD
    state.time_profile[events[best]] = groups.sum(state.timing.profile[times] * probability[:, None])[best]


TIME_LINK = Stage("time_link", 2, _candidates, _features, _context, _keep)
