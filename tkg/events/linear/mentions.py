"""What the text alone says of each trigger. The later stages all draw on it."""

from collections.abc import Sequence

import numpy as np

from tkg.events.linear.arrays import bucket, one_hot, shifted, table
from tkg.events.linear.hashing import Array
from tkg.events.linear.lexicon import lexicon
from tkg.events.linear.word_table import KIND, KINDS, WordTable, describe
from tkg.records import Span

TENSE_CUES = ("future", "plan", "negation", "hindrance", "condition", "hedge", "wish", "perfect", "progress", "purpose")
LINK_CUES = ("cause", "because", "after", "before", "during", "then", "earlier", "meanwhile", "but", "until")
NOUNS = ("noun", "name", "place")

_IN_CLAUSE = [KIND[kind] for kind in (*TENSE_CUES, *LINK_CUES, "report", "source", "this", "light", "of", "time")]
_IN_SENTENCE = [KIND[kind] for kind in (*TENSE_CUES, "report", "time")]
_FOLLOWING = [KIND[kind] for kind in ("after", "before", "during", "perfect", "progress", "of", "cause", "report")]


class Mentions:
    """Arrays with one row a trigger."""

    def __init__(self, word_table: WordTable, spans: Sequence[Span]) -> None:
        p = word_table
        self.first = first = p.holding(np.array([start for start, _ in spans], int))
        self.last = last = np.maximum(p.holding(np.array([end - 1 for _, end in spans], int)), first)
        self.sentence, self.clause = p.sentence[first], p.clause[first]
        described = np.array([describe(p.text[start:end], "v") for start, end in spans], np.int64).reshape(-1, 10).T
        self.word, self.sense = described[0], described[7]
        self.characters = described[2:4].T
        self.stems = described[4:6].T
        known = lexicon()
        entries = known.rows(self.word, p.word[first], described[5], described[4])
        self.vector = known.vectors[entries]
        clause, sentence = p.clause_start[first], p.sentence_start[first]
        before, after = p.count(clause, first), p.count(last + 1, p.clause_stop[last])
        self.has_subject = before[:, [KIND[kind] for kind in NOUNS]].sum(axis=1) > 0
        self.nominal = p.is_one_of("action", "noun")[first] | (p.kind[first - 1] == KIND["this"])
        self.atoms: dict[str, Array] = {
            "word": self.word,
            "sense": self.sense,
            "coarse": known.classes[entries, 0],
            "middle": known.classes[entries, 1],
            "fine": known.classes[entries, 2],
            "genre": np.full(len(first), p.genre),
            "previous_class": p.middle[first - 1],
            "next_class": p.middle[last + 1],
            "whole": p.word[first],
            "tag": p.tag[first],
            "first": described[2],
            "last": described[3],
            "previous": p.word[first - 1],
            "previous2": p.word[first - 2],
            "next": p.word[last + 1],
            "next2": p.word[last + 2],
            "previous_tag": p.tag[first - 1],
            "next_tag": p.tag[last + 1],
            "previous_kind": p.kind[first - 1],
            "next_kind": p.kind[last + 1],
            "next2_kind": p.kind[last + 2],
            "opener": p.word[clause],
            "closer": p.word[p.clause_stop[last] - 2],
            "tense_cue": p.word[p.latest(first, clause, *TENSE_CUES)],
            "far_tense_cue": p.word[p.latest(first, sentence, *TENSE_CUES)],
            "link_cue": p.word[p.latest(first, sentence, *LINK_CUES)],
            "governor": p.word[p.latest(first, clause, "verb", "light", "cause", "report", "passive", "plan", "wish")],
            "preposition": p.word[p.latest(first, clause, "object", "at", "by", "passive", "source", "because")],
            "reported": p.latest(first, sentence, "report") >= 0,
            "quoted": p.quoted[first],
            "has_subject": self.has_subject,
            "position": bucket(self.sentence),
            "from_end": np.minimum(p.sentence[-1] - self.sentence, 3),
            "previous_event": shifted(self.word, -1),
            "next_event": shifted(self.word, 1),
        }
        self.surroundings = table(
            before[:, _IN_CLAUSE] > 0,
            p.count(sentence, clause)[:, _IN_SENTENCE] > 0,
            after[:, _FOLLOWING] > 0,
            one_hot(p.kind[first], len(KINDS))[:, [KIND["verb"], KIND["action"], KIND["noun"]]],
            self.has_subject,
            p.quoted[first],
            p.in_headline[first],
            self.sentence == 0,
            first / p.size,
            np.log1p(np.minimum(self.sentence, 30)),
        )
        """The cues in and before the trigger's clause, and its place in the text."""
