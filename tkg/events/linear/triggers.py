"""Which of jieba's words are triggers, and exactly where each begins and ends."""

import numpy as np

from tkg.events.linear.arrays import Groups, bucket, one_hot, shifted, sigmoid, table
from tkg.events.linear.hashing import Array, Keys, Templates, bag, code
from tkg.events.linear.mentions import TENSE_CUES
from tkg.events.linear.stages import DocumentState, Stage
from tkg.events.linear.word_table import KIND, KINDS, describe
from tkg.records import Span

THRESHOLD = 0.4
"""F1 peaks a little below even odds."""

_OWN = Templates("word sense tag", 1.5)
_AROUND = Templates(
    """first last tag+length last+tag first+tag previous next previous2 next2 previous+word word+next
    word+previous_kind word+next_kind sense+previous_kind sense+next_kind previous+tag tag+next
    previous_tag+tag tag+next_tag previous_kind+kind+next_kind kind+next_kind+next2_kind
    previous2_kind+previous_kind+kind previous_last+first last+next_first previous_sense+kind kind+next_sense
    next2_sense+kind sense+next_sense sense+previous_sense opener governor+kind tense_cue+kind far_tense_cue
    enclosed+kind in_headline+kind position+kind to_end+kind from_start+kind dated+kind word+dated word+to_end
    later_sense+kind later_sense+word coarse middle fine coarse+tag word+genre middle+genre tag+genre
    word+preposition middle+next_kind middle+previous_kind coarse+next_coarse coarse+previous_coarse
    previous_middle next_middle previous_fine next_fine word+next_coarse word+previous_coarse middle+to_end
    coarse+dated word+position word+repeated""",
    0.7,
)
_SPAN = Templates("span way way+word way+length+tag span_first+way span_last+way way+known way+before way+after")


def _words(state: DocumentState) -> Array:
    p = state.word_table
    return np.flatnonzero(~p.is_one_of("mark", "pause", "of", "time") & (p.word != code("0")))[:, None]


def _word_features(state: DocumentState, rows: Array) -> list[Keys]:
    p, at = state.word_table, rows[:, 0]
    clause, stop, sentence = p.clause_start[at], p.clause_stop[at], p.sentence_start[at]
    atoms = {
        "word": p.word[at],
        "sense": p.sense[at],
        "tag": p.tag[at],
        "kind": p.kind[at],
        "coarse": p.coarse[at],
        "middle": p.middle[at],
        "fine": p.fine[at],
        "genre": np.full(len(at), p.genre),
        "preposition": p.word[p.latest(at, clause, "object", "at", "by", "passive", "source", "because")],
        "repeated": np.minimum(Groups(p.word[at]).sizes, 3),
        "first": p.first[at],
        "last": p.last[at],
        "length": p.length[at],
        "previous_last": p.last[at - 1],
        "next_first": p.first[at + 1],
        "opener": p.word[clause],
        "governor": p.word[p.latest(at, clause, "verb", "light", "cause", "report", "passive")],
        "tense_cue": p.word[p.latest(at, clause, *TENSE_CUES)],
        "far_tense_cue": p.word[p.latest(at, sentence, *TENSE_CUES)],
        "enclosed": p.quoted[at] + 2 * p.titled[at] + 4 * p.bracketed[at],
        "in_headline": p.in_headline[at],
        "position": bucket(p.sentence[at]),
        "from_start": bucket(at - clause),
        "to_end": bucket(stop - at),
        "dated": (p.latest(at, clause, "time") >= 0) * 1 + (p.latest(at, sentence, "time") >= 0),
        "later_sense": p.window(p.sense, at + 1, stop, 10).any(axis=1),
    }
    for name, step in (("previous2", -2), ("previous", -1), ("next", 1), ("next2", 2)):
        near = at + step
        atoms |= {name: p.word[near], f"{name}_tag": p.tag[near], f"{name}_kind": p.kind[near]}
        atoms |= {f"{name}_{column}": getattr(p, column)[near] for column in ("sense", "coarse", "middle", "fine")}
    return [
        _OWN(atoms),
        _AROUND(atoms),
        bag("stem", np.stack([p.prefix[at], p.suffix[at]], axis=1), 0.7),
        bag("character", np.stack([p.first[at], p.last[at]], axis=1), 0.7),
        bag("before", p.window(p.word, sentence, at, 8), 0.3),
        bag("after", p.window(p.word, at + 1, np.minimum(at + 7, p.sentence_stop[at]), 6), 0.3),
    ]


def _word_context(state: DocumentState, rows: Array, scores: Array) -> Array:
    p, at = state.word_table, rows[:, 0]
    probability = sigmoid(scores)
    clause, sentence, word = Groups(p.clause[at]), Groups(p.sentence[at]), Groups(p.word[at])
    neighbours = [
        shifted(probability, step) * (shifted(p.clause[rows], step) == p.clause[rows]) for step in (-2, -1, 1, 2)
    ]
    return table(
        clause.relative_scores(scores),
        probability,
        *neighbours,
        clause.sum(probability) - probability,
        sentence.others(probability),
        sentence.max(probability),
        word.others(probability),
        np.log(word.sizes),
        np.full(len(at), probability.mean()),
        np.full(len(at), np.log(min(p.size, 800))),
        np.log1p(np.minimum(p.sentence[at], 30)),
        np.log(np.minimum(clause.sizes, 30)),
        p.sense[at] > 0,
        *(p.vector[at + step] * 2 for step in (-1, 0, 1)),
        p.clause_topic[p.clause[at]] * 2,
        p.sentence_topic[p.sentence[at]] * 2,
        np.full(len(at), p.genre),
        p.length[at],
        p.quoted[at],
        p.titled[at],
        one_hot(p.kind[at], len(KINDS))[:, KIND["verb"] :],
        p.count(p.sentence_start[at], at)[:, [KIND[kind] for kind in (*TENSE_CUES, "report", "time")]] > 0,
    )


def _keep_words(state: DocumentState, rows: Array, probabilities: Array) -> None:
    state.trigger_words = rows[probabilities[:, 1] > THRESHOLD, 0]


def _spans(state: DocumentState) -> Array:
    """Rows `(word, start, end)`: the word, a part of it (全线贯通), or it with a neighbour (刑 + 拘)."""
    words, rows = state.word_table.words, []
    for at in state.trigger_words.tolist():
        start, end = words[at][:2]
        spans = [(start, end)]
        if end - start > 2:
            spans += [(offset, offset + 2) for offset in range(start, end - 1)]
        for near in words[max(at - 1, 0) : at + 2]:
            touches = near.end == start or near.start == end
            if touches and near.text.isalpha() and len(near.text) + end - start <= 4:
                spans.append((min(start, near.start), max(end, near.end)))
        rows += [(at, *span) for span in spans]
    return np.array(rows, int).reshape(-1, 3)


def _span_features(state: DocumentState, rows: Array) -> list[Keys]:
    p, (at, start, end) = state.word_table, rows.T
    span = np.array([describe(p.text[first:stop], "v") for _, first, stop in rows.tolist()]).T
    atoms = {
        "span": span[0],
        "span_first": span[2],
        "span_last": span[3],
        "known": span[7] > 0,
        "way": (start - p.start[at]) * 32 + end - p.end[at],
        "word": p.word[at],
        "length": p.length[at],
        "tag": p.tag[at],
        "before": p.tag[at - 1],
        "after": p.tag[at + 1],
    }
    return [_SPAN(atoms)]


def _keep_spans(state: DocumentState, rows: Array, probabilities: Array) -> None:
    spans: list[Span] = []
    for _, start, end in rows[Groups(rows[:, 0]).best(probabilities[:, 1])].tolist():
        if not spans or spans[-1][1] <= start:
            spans.append((start, end))
    state.set_triggers(spans)


TRIGGER = Stage("trigger", 2, _words, _word_features, _word_context, _keep_words)
TRIGGER_SPAN = Stage("trigger_span", 2, _spans, _span_features, None, _keep_spans)
