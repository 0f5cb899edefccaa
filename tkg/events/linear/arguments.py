"""Agent, patient and place: first the word that ends each, as Chinese phrases end in their head, then its start."""

import numpy as np

from tkg.events.linear.arrays import Groups, bucket, one_hot, ranges, scores_at, sigmoid, table
from tkg.events.linear.hashing import Array, Keys, Templates, bag, code
from tkg.events.linear.mentions import NOUNS
from tkg.events.linear.stages import NOTHING, DocumentState, Stage
from tkg.events.linear.word_table import KIND, KINDS
from tkg.records import ROLES

BEHIND, AHEAD = 36, 16
"""A head lies within this many words of its trigger, in the same sentence."""
LONGEST = 12
THRESHOLD = 0.25

_HEADS = (*NOUNS, "action", "verb", "number", "other")
_CLOSERS = np.array([[code(mark)] for mark in "”》」"])
_PREPOSITIONS = ("object", "at", "by", "passive", "source", "because", "purpose")
_HEAD = Templates(
    """head head+side head_last+side head_tag+side head_tag+type+side head_last+type distance+clauses
    after_head+side after_head+head_kind after_head_kind+head_kind+side after_head_tag+head_tag before_head+side
    after_head_kind+after_head2_kind+side after_head_last+side after_head_kind+type+side word+side word+distance
    sense+side type+distance type+clauses path path+type head_preposition+side head_preposition+placelike
    head_preposition+type+side head_preposition+after_head_kind clauses+events clauses+has_subject+opening
    nouns+side+type verbs+side+after_head_kind previous+side next+side next_kind+distance preposition+side
    tag+side+clauses governor+side head_clause+clauses+opening head_is_event+side to_end+side+verbs
    head_opener+clauses after_head_is_event+clauses+opening word+head head_middle+side head_fine+side
    head_coarse+type+side after_head_middle+side head_coarse+after_head_coarse middle+side""",
    0.7,
)
_START = Templates(
    """size+role start+role before before+role start_tag+before_tag start_kind+before_kind+role before_last
    before2_kind+before_kind+start_kind path+role opens+role after_trigger+role size+head_kind start+second_kind
    of+role+before_kind and+before_kind verbs+role+before_kind events+role before_is_event+role before_tag+role
    start_first quoted head+size start_class+role before_class+role""",
    0.7,
)


def _head_candidates(state: DocumentState) -> Array:
    p, m = state.word_table, state.mentions
    starts = np.maximum(m.first - BEHIND, p.sentence_start[m.first])
    rows = ranges(starts, np.minimum(m.last + AHEAD + 1, p.sentence_stop[m.last]))
    events, heads = rows.T
    fits = (p.is_one_of(*_HEADS) | (p.word == _CLOSERS).any(axis=0))[heads]
    return rows[fits & ((heads < m.first[events]) | (heads > m.last[events]))]


def _head_features(state: DocumentState, rows: Array) -> list[Keys]:
    p, m, (events, heads) = state.word_table, state.mentions, rows.T
    at, clause = m.first[events], p.clause_start[heads]
    between = p.count(np.minimum(at, heads) + 1, np.maximum(at, heads))
    clauses = np.clip(p.clause[heads] - p.clause[at], -3, 2)
    triggers_passed, after = np.searchsorted(m.first, heads), np.searchsorted(m.first, heads + 1)
    atoms = {name: values[events] for name, values in m.atoms.items()} | {
        "type": state.likeliest("type")[events],
        "head": p.word[heads],
        "head_coarse": p.coarse[heads],
        "head_middle": p.middle[heads],
        "head_fine": p.fine[heads],
        "after_head_coarse": p.coarse[heads + 1],
        "after_head_middle": p.middle[heads + 1],
        "head_last": p.last[heads],
        "head_tag": p.tag[heads],
        "head_kind": p.kind[heads],
        "placelike": p.placelike[heads] + 2 * (p.kind[heads] == KIND["place"]),
        "before_head": p.word[heads - 1],
        "after_head": p.word[heads + 1],
        "after_head_last": p.last[heads + 1],
        "after_head_tag": p.tag[heads + 1],
        "after_head_kind": p.kind[heads + 1],
        "after_head2_kind": p.kind[heads + 2],
        "head_preposition": p.word[p.latest(heads, clause, *_PREPOSITIONS)],
        "head_opener": p.word[clause],
        "head_clause": np.minimum(p.clause[heads] - p.clause[p.sentence_start[heads]], 2),
        "head_is_event": after > triggers_passed,
        "after_head_is_event": np.searchsorted(m.first, heads + 2) > after,
        "opening": p.latest(heads, clause, "verb", "light", "report", "cause", "copula", *_PREPOSITIONS) < 0,
        "side": (heads > at) + 2 * (clauses != 0),
        "distance": bucket(heads - at),
        "to_end": bucket(p.clause_stop[heads] - heads),
        "clauses": clauses,
        "events": np.clip(triggers_passed - events, -3, 3),
        "nouns": np.minimum(between[:, [KIND[kind] for kind in NOUNS]].sum(axis=1), 3),
        "verbs": np.minimum(between[:, KIND["verb"]], 2),
        "path": p.path(heads, at) + (heads > at),
    }
    kinds = np.where(between > 0, np.arange(1, len(KINDS) + 1), 0)
    return [_HEAD(atoms), bag("between", np.sort(kinds, axis=1)[:, -8:], 0.4, paired_with=atoms["side"])]


def _head_context(state: DocumentState, rows: Array, scores: Array) -> Array:
    p, m, (events, heads) = state.word_table, state.mentions, rows.T
    at, roles = m.first[events], scores[:, 1:]
    probability = sigmoid(roles)
    return table(
        scores[:, 0],
        Groups(events).relative_scores(roles),
        scores_at(rows, probability, -1),
        scores_at(rows, probability, 1),
        Groups(heads).max(probability),
        Groups(p.word[heads]).others(probability),
        one_hot(p.clause[heads] - p.clause[at] + 2, 4),
        heads > at,
        np.log(np.abs(heads - at)),
        m.has_subject[events],
        state.probabilities["type"][events],
    )


def _keep_heads(state: DocumentState, rows: Array, probabilities: Array) -> None:
    groups = Groups(rows[:, 0])
    for role in range(len(ROLES)):
        best = groups.best(probabilities[:, role + 1])
        sure = best[(probabilities[best, role + 1] > THRESHOLD) & (probabilities[best, 1:].argmax(axis=1) == role)]
        state.argument_last[rows[sure, 0], role] = rows[sure, 1]


def _start_candidates(state: DocumentState) -> Array:
    """Rows `(slot, start)`, where the slot counts through the roles of each event in turn."""
    p, heads = state.word_table, state.argument_last.ravel()
    trigger = np.repeat(state.mentions.last, len(ROLES))
    lowest = np.maximum(np.maximum(heads - LONGEST + 1, p.clause_start[heads]), (trigger + 1) * (heads > trigger))
    return ranges(lowest, np.where(heads == NOTHING, 0, heads + 1))


def _start_features(state: DocumentState, rows: Array) -> list[Keys]:
    p, m, (slots, starts) = state.word_table, state.mentions, rows.T
    heads, inside = state.argument_last.ravel()[slots], np.searchsorted(m.first, starts)
    kinds = np.minimum(p.count(starts, heads), 2)
    atoms = {
        "role": slots % len(ROLES),
        "size": heads - starts,
        "head": p.word[heads],
        "head_kind": p.kind[heads],
        "start": p.word[starts],
        "start_class": p.middle[starts],
        "before_class": p.middle[starts - 1],
        "start_first": p.first[starts],
        "start_tag": p.tag[starts],
        "start_kind": p.kind[starts],
        "second_kind": p.kind[starts + 1],
        "before": p.word[starts - 1],
        "before_last": p.last[starts - 1],
        "before_tag": p.tag[starts - 1],
        "before_kind": p.kind[starts - 1],
        "before2_kind": p.kind[starts - 2],
        "before_is_event": np.searchsorted(m.first, starts - 1) < inside,
        "opens": starts == p.clause_start[starts],
        "after_trigger": np.clip(starts - m.last[slots // len(ROLES)], 0, 3),
        "events": np.minimum(np.searchsorted(m.first, heads) - inside, 2),
        "of": kinds[:, KIND["of"]],
        "and": kinds[:, KIND["and"]],
        "verbs": kinds[:, KIND["verb"]],
        "quoted": (p.quoted | p.titled)[starts - 1] + 2 * (p.quoted | p.titled)[heads],
        "path": p.path(starts, heads),
    }
    return [_START(atoms), bag("inside", p.window(p.kind + 1, starts, heads, LONGEST), 0.4)]


def _keep_starts(state: DocumentState, rows: Array, probabilities: Array) -> None:
    slots, starts = rows[Groups(rows[:, 0]).best(probabilities[:, 1])].T
    state.argument_first.flat[slots] = starts


ARGUMENT_HEAD = Stage("argument_head", len(ROLES) + 1, _head_candidates, _head_features, _head_context, _keep_heads)
ARGUMENT_START = Stage("argument_start", 2, _start_candidates, _start_features, None, _keep_starts)
