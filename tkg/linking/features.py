"""What the coreference model sees of two mentions, worked out for all pairs of two sets at once."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, count, islice
from typing import NamedTuple
from zlib import crc32

import numpy as np

from tkg.linking.mentions import Mention
from tkg.linking.term_weights import UNKNOWN, idf
from tkg.records import EVENT_TYPES
from tkg.times.interval import day_number
from tkg.zh.dictionary import Dictionary, plain
from tkg.zh.names import regions
from tkg.zh.stances import figures, ordinals
from tkg.zh.synonyms import concepts
from tkg.zh.terms import is_name, terms
from tkg.zh.vectors import vectors

_VIEWS = (
    SENTENCE, LINE, NEAR, ARGUMENTS, AGENT, PATIENT, NAMES, PLACE, CHARACTERS, CONCEPTS, FIGURES, ORDINALS,
) = range(12)  # fmt: skip
"""A mention is a sparse unit vector in each of these views. The characters and the concepts are its trigger's."""
_FACTS = (
    TRIGGER, TYPE, FIRST_DAY, LAST_DAY, FIRMNESS, PLANNED, PUBLISHED, IN_TITLE, PROMINENCE, LOOKS_BACK, CHAIN, TEXT,
    LENGTH, RARITY,
) = range(14)  # fmt: skip

_NEAR_CHARACTERS = 7
_FIRMNESS = {"corrected": 0.0, "stated": 1.0, "carried": 0.6, "inferred": 0.3}
"""A corrected date differs from the other reports' by design, so it is no evidence against sameness."""
_KINDS = {
    "speech": ("say", "perceive"),
    "one-off": ("disaster", "accident", "die", "injure", "attack"),
    "change": ("change",),
    "decision": ("justice", "policy", "personnel"),
    "occasion": ("hold", "meet", "move"),
}
_IS_KIND = np.array([[kind in types for kind in EVENT_TYPES] for types in _KINDS.values()], np.float32)
_FAR = 10_000_000
_KNOWN_SENTENCES = 400
"""Only so many sentences go into an article's vocabulary, which is the width of its matrices."""


@dataclass(frozen=True, slots=True)
class MentionFeatures:
    vocabulary: np.ndarray
    """The sorted checksums of `MentionTerms.terms`."""
    rows: np.ndarray
    """For each entry of the sparse vectors: its mention's position times the number of views, plus its view."""
    columns: np.ndarray
    """For each entry, its position in `vocabulary`."""
    weights: np.ndarray
    triggers: np.ndarray
    """The word vector of each trigger."""
    facts: np.ndarray

    def __len__(self) -> int:
        return len(self.facts)


class MentionTerms(NamedTuple):
    """What `MentionFeatures` are made from, in few bytes."""

    terms: list[str]
    """All of the article's, and all of its mentions' views."""
    entries: list[int]
    """The positions in `terms` that the views hold: view after view, mention after mention."""
    lengths: list[int]
    """How many entries each of those views has."""
    facts: list[Sequence[float]]
    """Each mention's, but for those that follow from its trigger."""


@lru_cache(maxsize=5_000)
def _argument_terms(argument: str, dictionary: Dictionary) -> list[str]:
    return terms(argument, dictionary)


def mention_terms(
    mentions: Sequence[Mention], sentences: Mapping[str, list[str]], dictionary: Dictionary
) -> MentionTerms:
    """`sentences` gives the terms of each sentence of the article, and of its headline."""
    positions: dict[str, int] = defaultdict(count().__next__)
    chains: dict[str, int] = {}

    def view(found: Iterable[str]) -> list[int]:
        return list(dict.fromkeys(map(positions.__getitem__, found)))

    view(chain(*islice(sentences.values(), _KNOWN_SENTENCES), regions(plain(" ".join(sentences)))))
    sentence_numbers = {sentence: number for number, sentence in enumerate(sentences)}
    of_sentence = cache(lambda sentence: view(sentences[sentence]))
    of_line: dict[str, tuple[list[int], ...]] = {}
    views: list[list[int]] = []
    facts: list[Sequence[float]] = []
    for mention in mentions:
        report = mention.report
        trigger, line = plain(report.trigger), plain(report.line)
        if line not in of_line:
            of_line[line] = (
                view(mention.terms),
                view(filter(is_name, mention.terms)),
                view(regions(line)[-1:]),
                view(f"#{figure}" for figure in figures(line)),
                view(f"@{ordinal}" for ordinal in ordinals(line)),
            )
        words, names, place, numbers, series = of_line[line]
        at = max(line.find(trigger), 0)
        near = line[max(at - _NEAR_CHARACTERS, 0) : at + len(trigger) + _NEAR_CHARACTERS]
        agent, patient, where = (_argument_terms(argument, dictionary) for argument in mention.arguments)
        views += (
            of_sentence(report.sentence),
            words,
            view(filter(str.isalnum, near)),
            view(agent + patient + where),
            view(agent[-2:]),
            view(patient[-3:]),
            names,
            place or view(regions(plain(mention.arguments[2]))[-1:]),
            view(trigger),
            view(f"={concept}" for concept in sorted(concepts(trigger))),
            numbers,
            series,
        )
        facts.append((
            EVENT_TYPES.index(report.type), _day(report.earliest, -_FAR), _day(report.latest, _FAR),
            _FIRMNESS[report.dating], report.stance not in ("happened", "ongoing"), _day(report.published, np.nan),
            report.in_title, report.prominence, mention.looks_back, chains.setdefault(mention.chain, len(chains)),
            sentence_numbers[report.sentence],
        ))  # fmt: skip
    return MentionTerms(list(positions), list(chain.from_iterable(views)), list(map(len, views)), facts)


def mention_features(found: MentionTerms, triggers: Sequence[str]) -> MentionFeatures:
    """`triggers` are the mentions', in `plain` spelling."""
    table, entries = idf(), np.array(found.entries, np.intp)
    rows = np.repeat(np.arange(len(found.lengths), dtype=np.int16), found.lengths)
    # A single character is no term, and weighs the same as any other.
    rarities = [table.get(term, UNKNOWN) if len(term) > 1 else UNKNOWN for term in found.terms]
    weights = np.array(rarities, np.float32)[entries]
    weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
    vocabulary, columns = np.unique(_keys(found.terms), return_inverse=True)
    facts = [
        (crc32(trigger.encode()), *own, len(set(trigger)), table.get(trigger, UNKNOWN))
        for trigger, own in zip(triggers, found.facts, strict=True)
    ]
    return MentionFeatures(
        vocabulary,
        rows,
        columns.astype(np.min_scalar_type(len(vocabulary)))[entries],
        weights.astype(np.float16),
        vectors(triggers).astype(np.float16),
        np.array(facts, float).reshape(len(triggers), len(_FACTS)),
    )


def _keys(found: Iterable[str]) -> np.ndarray:
    return np.fromiter(map(crc32, map(str.encode, found)), np.uint32)


def named_shares(features: MentionFeatures, said: Iterable[str]) -> tuple[np.ndarray, np.ndarray]:
    """By mention and view: the share of its weight that lies in these terms, and how many of them it has."""
    named = np.isin(features.vocabulary, _keys(said))[features.columns]
    rows, size = features.rows[named], len(features) * len(_VIEWS)
    shares = np.bincount(rows, features.weights[named].astype(float) ** 2, size)
    return shares.reshape(-1, len(_VIEWS)), np.bincount(rows, minlength=size).reshape(-1, len(_VIEWS))


def _day(instant: str | None, missing: float) -> float:
    return day_number(instant) if instant else missing


def pair_features(
    new: MentionFeatures, others: Sequence[MentionFeatures], similarities: Sequence[float]
) -> tuple[np.ndarray, np.ndarray, dict[str, np.ndarray]]:
    """The pairs worth scoring, as positions among the new mentions and among those of all `others`, and their features.

    `others` may hold the new article itself. `similarities` says how alike each is to the new one.
    """
    from scipy.sparse import csr_array

    views, sizes = len(_VIEWS), [len(other) for other in others]
    size, width = sum(sizes), len(new.vocabulary)
    own = np.zeros((len(new), views, width), np.float32)
    own[new.rows // views, new.rows % views, new.columns] = new.weights
    starts = np.cumsum([0, *sizes])[:-1] * views
    rows = np.concatenate([other.rows.astype(np.intp) + start for other, start in zip(others, starts, strict=True)])
    places = [_places(new.vocabulary, other.vocabulary) for other in others]
    columns = np.concatenate([place[other.columns] for place, other in zip(places, others, strict=True)])
    shared = columns >= 0
    weights = np.concatenate([other.weights for other in others])[shared].astype(np.float32)
    present = np.bincount(rows, minlength=size * views).reshape(size, views) > 0
    rows, columns = rows[shared], columns[shared]
    # One product gives the cosines of all views, since each view has a block of columns to itself.
    ends = np.searchsorted(rows, np.arange(size * views + 1))
    theirs = csr_array((weights, columns + width * (rows % views), ends), (size * views, width * views))
    cosines = (theirs @ np.ascontiguousarray(own.reshape(len(new), -1).T)).reshape(size, views, len(new))
    trigger_cosine = np.concatenate([other.triggers for other in others]).astype(np.float32) @ new.triggers.T

    alike = np.maximum(np.maximum(cosines[:, CHARACTERS], cosines[:, CONCEPTS]), trigger_cosine - 0.25)
    context = np.maximum(np.maximum(cosines[:, SENTENCE], cosines[:, LINE]), cosines[:, ARGUMENTS])
    facts, owner = np.concatenate([other.facts for other in others]), np.repeat(np.arange(len(others)), sizes)
    is_own = np.array([other is new for other in others])[owner]
    chained = is_own[:, None] & (facts[:, CHAIN, None] == new.facts[:, CHAIN])
    worth_scoring = ((alike >= 0.4) & (context >= 0.1)) | chained
    worth_scoring[is_own] &= ~np.eye(len(new), dtype=bool)[: is_own.sum()]
    j, i = np.nonzero(worth_scoring)
    cosine, article, a, b = cosines[j, :, i].T, owner[j], new.facts[i].T, facts[j].T

    # A mention has rivals in its own article: one of them may fit the other mention better.
    fit = np.minimum(alike[j, i], 1) * (cosine[NEAR] + np.sqrt(cosine[LINE]) + np.sqrt(cosine[ARGUMENTS]))
    best_old, best_new = np.zeros((len(others), len(new)), np.float32), np.zeros(size, np.float32)
    np.maximum.at(best_old, (article, i), fit)
    np.maximum.at(best_new, j, fit)
    behind = np.sort([best_old[article, i] - fit, best_new[j] - fit], axis=0)
    both = (own.max(2) > 0)[i].T & present[j].T

    # How much of a mention's words the other article has anywhere: a name that it lacks tells two happenings apart.
    known = np.zeros((len(others), width), np.float32)
    for row, place in zip(known, places, strict=True):
        row[place[place >= 0]] = 1
    new_known = (own[:, [LINE, ARGUMENTS, NAMES, PLACE]] ** 2 @ known.T)[i, :, article].T
    other_known = (
        np.bincount(rows, weights**2, size * views).reshape(size, views)[j][:, [LINE, ARGUMENTS, NAMES, PLACE]].T
    )

    gap = np.maximum(np.maximum(a[FIRST_DAY] - b[LAST_DAY], b[FIRST_DAY] - a[LAST_DAY]), 0)
    firm = a[FIRMNESS] * b[FIRMNESS]
    same_day = (a[FIRST_DAY] == a[LAST_DAY]) & (b[FIRST_DAY] == b[LAST_DAY]) & (gap == 0)
    apart = np.log1p(np.nan_to_num(np.abs(a[PUBLISHED] - b[PUBLISHED]), nan=3)).clip(max=4) / 4
    pair = np.stack([a, b], 1)
    is_done = 1 - pair[PLANNED]
    # How long after the one mention's date the other was published, and how long before it.
    later = np.log1p(np.nan_to_num(pair[PUBLISHED][::-1] - pair[LAST_DAY]).clip(0, 60)) * pair[FIRMNESS] * is_done
    sooner = (pair[FIRST_DAY] - pair[PUBLISHED][::-1] > 0) * pair[FIRMNESS] * is_done[::-1]
    is_news = pair[PROMINENCE] * (1 - pair[LOOKS_BACK]) * is_done * (pair[FIRMNESS] < 1)
    shared_characters = cosine[CHARACTERS] * np.sqrt(a[LENGTH] * b[LENGTH])
    kinds = _IS_KIND[:, pair[TYPE].astype(int)].mean(1)
    return i, j, dict(zip(_KINDS, kinds, strict=True)) | {
        "same trigger": a[TRIGGER] == b[TRIGGER],
        "trigger characters": cosine[CHARACTERS],
        "trigger within the other": shared_characters > pair[LENGTH].min(0) - 0.1,
        "trigger concept": cosine[CONCEPTS] > 0,
        "trigger vector": trigger_cosine[j, i],
        "trigger rarity": pair[RARITY].min(0),
        "same type": a[TYPE] == b[TYPE],
        "sentence": np.sqrt(cosine[SENTENCE]),
        "line": np.sqrt(cosine[LINE]),
        "near the trigger": cosine[NEAR],
        "behind a rival": behind[1],
        "both behind a rival": behind[0],
        "arguments": np.sqrt(cosine[ARGUMENTS]),
        "both have arguments": both[ARGUMENTS],
        "agent": np.sqrt(cosine[AGENT]),
        "other agent": both[AGENT] & (cosine[AGENT] == 0),
        "patient": np.sqrt(cosine[PATIENT]),
        "other patient": both[PATIENT] & (cosine[PATIENT] == 0),
        "figures": cosine[FIGURES],
        "other figures": both[FIGURES] & (cosine[FIGURES] == 0),
        "ordinals": cosine[ORDINALS] >= 0.6,
        "other ordinals": both[ORDINALS] & (cosine[ORDINALS] < 0.6),
        "line known": np.maximum(new_known[0], other_known[0]),
        "both lines known": np.minimum(new_known[0], other_known[0]),
        "arguments unknown": both[ARGUMENTS] * (1 - np.maximum(new_known[1], other_known[1])),
        "names": np.sqrt(cosine[NAMES]),
        "names unknown": both[NAMES] * np.sqrt(1 - np.maximum(new_known[2], other_known[2]).clip(max=1)),
        "other place": both[PLACE] & (new_known[3] + other_known[3] == 0),
        "articles": np.sqrt(np.minimum(np.asarray(similarities)[article], 0.7)),
        "same day": same_day * np.sqrt(firm),
        "a day apart": (gap == 1) * firm,
        "days apart": (gap > 1) * np.sqrt(firm),
        "weeks apart": (gap > 7) * np.sqrt(firm),
        "firm dates": firm,
        "old, and told as news": (later * is_news[::-1]).max(0),
        "past, and told as a plan": (later * pair[PLANNED][::-1]).max(0),
        "told before its day": sooner.max(0),
        "looks back": pair[LOOKS_BACK].mean(0),
        "same article": is_own[j],
        "same chain": chained[j, i],
        "same sentence": is_own[j] & (a[TEXT] == b[TEXT]),
        "published apart": apart,
        "one is planned": a[PLANNED] != b[PLANNED],
        "both are planned": a[PLANNED] * b[PLANNED],
        "headline": pair[IN_TITLE].mean(0),
        "prominence": pair[PROMINENCE].max(0),
        "both prominent": pair[PROMINENCE].min(0),
    }  # fmt: skip


def _places(vocabulary: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Each key's position in the vocabulary, or -1."""
    places = vocabulary.searchsorted(keys)
    return np.where(vocabulary.take(places, mode="clip") == keys, places, -1)
