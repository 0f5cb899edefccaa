"""All that linking needs of one article, worked out from its analysis alone."""

import math
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter
from zlib import crc32

import numpy as np

from tkg.graph.rows import split_id
from tkg.linking.chains import with_chains
from tkg.linking.features import mention_features, mention_terms
from tkg.linking.mentions import Mention, read_mentions
from tkg.linking.precedence import pack_order
from tkg.linking.profiles import Brief, Compared, Profile, pack_profile
from tkg.linking.reports import Report
from tkg.linking.term_weights import Vector, cosine, rare_names, unit_vector
from tkg.records import Analysis
from tkg.zh.dictionary import Dictionary, load_dictionary, plain
from tkg.zh.names import Name, names_in, regions
from tkg.zh.roundups import GOES_ON, ROUND_UP_TITLE
from tkg.zh.sentences import Sentences
from tkg.zh.terms import terms

INDEXED_TERMS = 90
COMPARED_MENTIONS = 120
"""Of a longer article, only the most prominent mentions are compared with those of other articles."""

_LEAD_CHARACTERS = 200
_HEADLINE_WEIGHT = 0.9
_LEAD_WEIGHT = 0.5
_PLACE_WEIGHT = 0.6
"""Two stories of one town share its name and little else."""
_MOST_BRIEFS = 40
_MOST_UPDATES = 20
_UNRELATED_SHARE = 0.85
"""This many paragraphs must be unrelated to make a round-up of an article whose headline does not say so."""
_PARAGRAPH_START = re.compile(r"[\r\n]\s*$")


@dataclass(frozen=True, slots=True)
class Article:
    id: str
    profile: Profile
    packed_profile: str
    vector: Vector
    """The terms under which it is indexed."""
    mentions: tuple[Mention, ...]
    compared: tuple[int, ...]
    """The positions in `mentions` of the profile's."""
    updates: tuple[Report, ...]
    """Sentences that postpone, cancel or deny something."""
    names: dict[str, tuple[Name, ...]]
    packed_order: str
    dictionary: str

    def brief_of(self, mention: Mention) -> int:
        return _brief_at(self.profile.briefs, mention.offset)


def prepare(analysis: Analysis, dictionary: Dictionary | None = None) -> Article:
    """A pure function, so workers run it beside the analysis."""
    dictionary = dictionary or load_dictionary()
    document, title = analysis.document, analysis.document.title or ""
    sentences = Sentences(document.text)
    texts = [document.text[start:end] for start, end in sentences.spans]
    sentence_terms = [terms(text, dictionary) for text in texts]
    title_terms = terms(title, dictionary)
    arguments = {argument.text for event in (*analysis.events, *analysis.title_events) for argument in event.args}
    names = {argument: found for argument in sorted(arguments) if (found := names_in(argument, dictionary))}
    places = set(terms(" ".join(n.text for found in names.values() for n in found if n.kind == "place"), dictionary))
    places.update(regions(plain(document.text)))

    firsts = _brief_starts(title, sentences, sentence_terms)
    briefs = tuple(
        Brief(
            sentences.spans[first][0] if first else 0,
            _vector(title_terms if len(firsts) == 1 else [], texts[first:end], sentence_terms[first:end], places),
            sorted(
                rare_names(sentence_terms[first] + (title_terms if len(firsts) == 1 else [])).union(
                    regions(plain(texts[first]))
                )
            ),
        )
        for first, end in zip(firsts, [*firsts[1:], len(texts)], strict=True)
    )
    vector = briefs[0].vector
    if len(briefs) > 1:
        merged = sum((Counter(brief.vector) for brief in briefs), Counter(unit_vector(Counter(title_terms))))
        vector = _strongest(merged, 2 * INDEXED_TERMS)

    mentions, updates = read_mentions(
        analysis, sentences, [(brief.start, brief.vector) for brief in briefs], dictionary
    )
    prominence = np.array([mention.report.prominence for mention in mentions])
    compared = tuple(sorted(np.argsort(-prominence, kind="stable")[:COMPARED_MENTIONS].tolist()))
    known = dict(zip((text.rstrip() for text in texts), sentence_terms, strict=True))
    known[title] = title_terms
    chosen = [mentions[at] for at in compared]
    views, triggers = mention_terms(chosen, known, dictionary), [plain(mention.report.trigger) for mention in chosen]
    features = mention_features(views, triggers)
    mentions = with_chains(mentions, compared, features)
    profile = Profile(
        document.published,
        briefs,
        sorted({crc32(plain(text).strip().encode()) for text in texts if len(text) > 12}),
        [_compared(mentions[at], trigger, briefs) for at, trigger in zip(compared, triggers, strict=True)],
        features,
    )
    return Article(
        id=document.id,
        profile=profile,
        packed_profile=pack_profile(profile, views),
        vector=vector,
        mentions=tuple(mention._replace(terms=()) for mention in mentions),
        compared=compared,
        updates=tuple(updates[:_MOST_UPDATES]),
        names=names,
        packed_order=pack_order(analysis),
        dictionary=dictionary.text,
    )


def _compared(mention: Mention, trigger: str, briefs: Sequence[Brief]) -> Compared:
    report, has_arguments = mention.report, bool("".join(mention.arguments).strip())
    brief = _brief_at(briefs, mention.offset)
    return Compared(split_id(report.id)[1], trigger, brief, report.stance == "planned", has_arguments)


def _brief_at(briefs: Sequence[Brief], offset: int) -> int:
    return max(bisect_right(briefs, offset, key=attrgetter("start")) - 1, 0)


def _vector(
    title_terms: list[str], texts: Sequence[str], sentence_terms: Sequence[list[str]], places: set[str]
) -> Vector:
    """TF-IDF, in which the headline and the lead count for more."""
    counts = Counter(term for found in sentence_terms for term in found)
    lead, read = set(), 0
    for text, found in zip(texts, sentence_terms, strict=True):
        if read < _LEAD_CHARACTERS:
            lead.update(found)
        read += len(text)
    weights = {term: math.log1p(count) + _LEAD_WEIGHT * (term in lead) for term, count in counts.items()}
    for term in dict.fromkeys(title_terms):
        weights[term] = weights.get(term, 0.0) + _HEADLINE_WEIGHT
    for term in places & weights.keys():
        weights[term] *= _PLACE_WEIGHT
    return _strongest(unit_vector(weights), INDEXED_TERMS, {*title_terms, *lead})


def _strongest(weights: Mapping[str, float], most: int, first: frozenset[str] | set[str] = frozenset()) -> Vector:
    """The heaviest terms, with room kept for those of `first`, as a unit vector in thousandths."""
    ranked = sorted(weights, key=lambda term: (-weights[term], term))
    kept = [*ranked[: most // 2], *(term for term in ranked[most // 2 :] if term in first), *ranked[most // 2 : most]]
    kept = list(dict.fromkeys(kept))[:most]
    length = math.hypot(*(weights[term] for term in kept))
    return {term: round(weights[term] / length, 3) for term in kept}


def _brief_starts(title: str, sentences: Sentences, sentence_terms: Sequence[list[str]]) -> list[int]:
    """The first sentence of each brief. In a round-up, most paragraphs take up nothing that was said before."""
    text, spans = sentences.text, sentences.spans
    starts = [
        at for at, (start, _) in enumerate(spans) if not at or _PARAGRAPH_START.search(text, spans[at - 1][1], start)
    ]
    if not 2 <= len(starts) <= 3 * _MOST_BRIEFS:
        return [0]
    # A heading, which is one sentence with no full stop, belongs to the paragraph below it.
    starts = [0] + [
        at for above, at in pairwise(starts) if at - above > 1 or not text[slice(*spans[above])].rstrip()[-1:].isalnum()
    ]
    announced = bool(ROUND_UP_TITLE.search(plain(title)))
    firsts, long_ones = [0], 0
    said: Vector = {} if announced else unit_vector(Counter(terms(title)))
    current: Vector = {}
    for first, end in zip(starts, [*starts[1:], len(spans)], strict=True):
        vector = unit_vector(Counter(term for found in sentence_terms[first:end] for term in found))
        opening = plain(text[slice(*spans[first])])
        if first and len(vector) >= 4:
            long_ones += 1
            if cosine(vector, current if announced else said) < 0.06 and not GOES_ON.match(opening):
                firsts.append(first)
                current = {}
            elif not announced and long_ones - len(firsts) >= (1 - _UNRELATED_SHARE) * len(starts):
                return [0]
        for term, weight in vector.items():
            said[term] = current[term] = max(said.get(term, 0.0), weight)
    is_round_up = announced or (len(firsts) >= 3 and len(firsts) - 1 >= _UNRELATED_SHARE * long_ones)
    return firsts[:_MOST_BRIEFS] if is_round_up else [0]
