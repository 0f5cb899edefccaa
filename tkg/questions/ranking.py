"""Which event some words mean: features of each report that could be it, and the fitted model that weighs them."""

import json
import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from operator import mul
from pathlib import Path
from typing import NamedTuple

from tkg.questions.reader import Cluster
from tkg.questions.retrieval import Index, weight
from tkg.zh.dictionary import plain
from tkg.zh.keywords import CHARACTER, PASSIVE, Keyword
from tkg.zh.sentences import Sentences
from tkg.zh.synonyms import is_act

WEIGHTS = Path(__file__).parent.parent / "weights" / "questions.json"

_ARTICLES, _SENTENCES, _SENTENCES_EACH, _CLUSTERS, _RANKED = 30, 50, 4, 60, 25
_LEAD = 150
_GOOD_FIT = 0.75
_VERBATIM = 0.3
"""The least match of a report that says all the words beside its trigger, however vague its date."""
_RULED_OUT = 4.0
"""What a candidate that is ruled out loses of its score, which leaves it as a suggestion at most."""

Features = dict[str, float]
Hits = list[list[tuple[int, int, float]]]


class Candidate(NamedTuple):
    cluster: Cluster
    report: str
    """The event whose sentence matches the words best."""
    features: Features
    match: float = 0.0
    """The chance that it is the event meant."""


class _Article:
    """An article's headline and text as one string, with the places where it says each keyword."""

    def __init__(self, id: str, title: str | None, text: str, words: Sequence[Keyword]) -> None:
        self.id, self.body = id, len(title or "") + 1
        self.text = f"{plain(title or '')}\n{plain(text)}"
        self.hits = [word.hits(self.text) for word in words]
        self.anywhere = _best(self.hits)
        self.in_lead = _best(_within(self.hits, 0, self.body + _LEAD))

    def sentences(self, count: int) -> dict[tuple[int, int], list[float]]:
        """For each sentence that says any of the first `count` keywords, how well it says each."""
        sentences = Sentences(self.text)
        said: dict[tuple[int, int], list[float]] = defaultdict(lambda: [0.0] * count)
        for number, hits in enumerate(self.hits[:count]):
            for start, _, worth in hits:
                row = said[sentences.span(start) if start >= self.body else (0, self.body)]
                row[number] = max(row[number], worth)
        return said


def _within(hits: Hits, start: int, end: int) -> Hits:
    return [[hit for hit in each if start <= hit[0] < end] for each in hits]


def _best(hits: Hits) -> list[float]:
    return [max([worth for _, _, worth in each], default=0.0) for each in hits]


def _dot(weights: Sequence[float], values: Sequence[float]) -> float:
    return sum(map(mul, weights, values))


def _shares(weights: Sequence[float]) -> list[float]:
    return [weight / (sum(weights) or 1.0) for weight in weights]


class _Phrase:
    """The keywords of X, weighed by their rarity, and again by how far they tell X from the rest of its story."""

    def __init__(
        self, text: str, words: Sequence[Keyword], context: Sequence[Keyword], articles: list[_Article]
    ) -> None:
        self.words, count = words, len(words)
        self.everywhere = _shares([weight(word) * (2 if word.role == "name" else 1) for word in (*words, *context)])
        roles = [word.role if len(word.text) > 1 else None for word in (*words, *context)]
        self.names = [n for n, role in enumerate(roles) if role == ("name" if "name" in roles else "other")]
        # A word that opens most of the articles names the story, and need not stand in the sentence of the event.
        fits = [self.fit(article) ** 4 for article in articles]
        self.topical = [_dot(fits, [a.in_lead[n] >= 0.7 for a in articles]) / (sum(fits) + 1) for n in range(count)]
        self.rarity = _shares([weight(word) for word in words])
        kept = [
            1 - (0.6 if word.role == "act" else 0.9) * share for word, share in zip(words, self.topical, strict=True)
        ]
        self.focus = _shares(list(map(mul, self.rarity, kept)))
        self.acts = [n for n, word in enumerate(words) if word.role == "act"]
        strongest = max((self.focus[n] for n in self.acts), default=0.0)
        self.head = next((n for n in reversed(self.acts) if self.focus[n] >= strongest / 3), len(words) - 1)
        self.is_passive = bool(PASSIVE.search(text))

    def fit(self, article: _Article) -> float:
        """How far an article is about the words and their context."""
        return (_dot(self.everywhere, article.in_lead) + _dot(self.everywhere, article.anywhere)) / 2

    def known(self, article: _Article, said: Sequence[float]) -> list[float]:
        """How well a sentence says each word, where the lead may stand in for any but the question's verb."""
        shares = (min(1.0, 0.35 + share) * (n != self.head) for n, share in enumerate(self.topical))
        return [max(own, lead * share) for own, lead, share in zip(said, article.in_lead, shares, strict=False)]

    def cover(self, article: _Article, said: list[float]) -> float:
        """A first, rough score of a sentence."""
        return (
            0.45 * _dot(self.focus, said)
            + 0.3 * _dot(self.rarity, self.known(article, said))
            + 0.25 * self.fit(article)
        )

    def features(self, article: _Article, sentence: tuple[int, int], hits: Hits, start: int, end: int) -> Features:
        said, last = _best(hits), self.words[-1].text
        near = [
            max([w / (1 + (max(a - end, start - b, 0) / 8) ** 2) for a, b, w in each], default=0.0) for each in hits
        ]
        on_trigger = _best([[hit for hit in each if hit[0] < end and start < hit[1]] for each in hits])
        known = self.known(article, said)

        def missing(role: str, held: Sequence[float]) -> float:
            return max(
                (1 - held[n] for n, word in enumerate(self.words) if word.role == role and len(word.text) > 1),
                default=0,
            )

        is_passive = bool(PASSIVE.search(article.text, max(start - 8, sentence[0]), end))
        swapped = [
            all((hit[0] < start) != (n < self.head) for hit in hits[n])
            for n, word in enumerate(self.words)
            if word.role == "name" and hits[n] and is_passive == self.is_passive
        ]
        return {
            "cover": self.cover(article, said),
            "near": _dot(self.focus, near),
            "article": self.fit(article),
            "verb is trigger": on_trigger[self.head],
            "verb missing": said[-1] <= CHARACTER and len(last) > 1 and is_act(last),
            "figure missing": any(known[n] < 0.5 for n, word in enumerate(self.words) if word.is_figure),
            "all said": all(held >= 0.7 for held, word in zip(known, self.words, strict=True) if len(word.text) > 1),
            "last word missing": 1 - known[-1],
            "no name in article": all(article.anywhere[n] < 0.5 for n in self.names) and bool(self.names),
            "name missing": max(missing("name", known), missing("number", known)),
            "noun missing": missing("other", known),
            "act missing": missing("act", known),
            "roles swapped": sum(swapped) / len(swapped) if swapped else 0.0,
        }


def candidates(index: Index, text: str, context: str, keep: Callable[[Cluster], bool]) -> list[Candidate]:
    """The clusters that the words could mean, each with the features of its best matching report."""
    reader, words = index.reader, index.keywords(text)
    around = [word for word in index.keywords(context) if word not in words] if context else []
    if not words:
        return []
    ids = [reader.query.document] if reader.query.document else [hit.document for hit in index.search(words, around)]
    stored = {row[0]: row for row in reader.rows("documents", ids=ids[:_ARTICLES])} if ids else {}
    articles = [_Article(id, stored[id][1], stored[id][5], [*words, *around]) for id in ids if id in stored]
    phrase = _Phrase(text, words, around, articles)
    scored = []
    for number, article in enumerate(articles):
        covers = [(-phrase.cover(article, said), number, span) for span, said in article.sentences(len(words)).items()]
        scored += sorted(covers)[: _SENTENCES_EACH if len(articles) > 5 else _SENTENCES]
    chosen = defaultdict(list)
    for _, number, span in sorted(scored)[:_SENTENCES]:
        chosen[articles[number]].append((span, _within(articles[number].hits[: len(words)], *span)))

    reports: dict[str, list[tuple[float, str, Features]]] = defaultdict(list)
    for article, sentences in chosen.items():
        for event, in_title, start, end, prominence, cluster in reader.rows("document_reports", document=article.id):
            start, end = (start, end) if in_title else (start + article.body, end + article.body)
            for span, hits in sentences:
                if span[0] <= start < span[1]:
                    features = phrase.features(article, span, hits, start, end) | {"prominence": prominence}
                    fit = 0.65 * features["cover"] + 0.25 * features["near"] + 0.1 * features["verb is trigger"]
                    reports[cluster].append((fit, event, features))
    best = {id: max(each, key=lambda report: report[:2]) for id, each in reports.items()}
    ranked = sorted(best, key=lambda id: (-best[id][0], id))[:_CLUSTERS]
    clusters = [cluster for cluster in reader.clusters(ranked) if keep(cluster)]
    if not clusters:
        return []

    # Each article votes for a cluster and a day with its best report, the more the nearer that is to the best.
    top = best[clusters[0].id][0]
    votes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for cluster in clusters:
        for fit, event, _ in reports[cluster.id]:
            for key in (cluster.id, cluster.interval.day or cluster.id + "?"):
                document = event.rpartition("#")[0]
                votes[key][document] = max(votes[key][document], (fit / max(top, _GOOD_FIT)) ** 10)
    support = {key: sum(each.values()) for key, each in votes.items()}
    days = {cluster.interval.day for cluster in clusters} - {None}
    total = sum(support[day] for day in days if day) + 0.5
    found = []
    for cluster in clusters:
        fit, event, features = best[cluster.id]
        day = cluster.interval.day
        features |= {
            "behind the best": top - fit,
            "support": math.log1p(support[cluster.id]),
            "share of day": support[day] / total if day else 0.0,
            "earlier days": sum(support[other] for other in days if other and other < cluster.day) / total,
            "dated": day is not None,
            "date confidence": cluster.confidence,
            "voices": math.log(cluster.voices),
            "importance": cluster.importance,
            "salience": cluster.salience,
            "planned": cluster.state == "planned",
        }
        found.append(Candidate(cluster, event, features))
    return found


@cache
def _shipped() -> dict[str, Features]:
    return json.loads(WEIGHTS.read_bytes())


def _score(weights: Mapping[str, float], features: Features) -> float:
    return weights["intercept"] + sum([weights.get(name, 0.0) * value for name, value in features.items()])


def is_ruled_out(candidate: Candidate) -> bool:
    """Whether the report lacks all the question's names, a figure of it, or every synonym of the verb that ends it."""
    return any(candidate.features[name] for name in ("no name in article", "figure missing", "verb missing"))


def by_score(found: Sequence[Candidate], ranker: Features) -> list[Candidate]:
    """The best first, each with its score as one more feature."""
    scored = sorted(
        ((_score(ranker, c.features) - _RULED_OUT * is_ruled_out(c), c) for c in found), key=lambda pair: -pair[0]
    )[:_RANKED]
    return [candidate._replace(features=candidate.features | {"score": score}) for score, candidate in scored]


def rank(found: Sequence[Candidate], model: Mapping[str, Features] | None = None) -> list[Candidate]:
    """The candidates with their `match`, the likeliest first. None gets a higher match than one ranked above it."""
    model, ranked, ceiling = model or _shipped(), [], 1.0
    for candidate in by_score(found, model["ranker"]):
        features = candidate.features
        match = 1 / (1 + math.exp(-_score(model["verdict"], features)))
        is_verbatim = features["cover"] >= 0.9 and features["near"] >= 0.5 and not features["roles swapped"]
        ceiling = min(ceiling, max(match, _VERBATIM * is_verbatim))
        ranked.append(candidate._replace(match=round(ceiling, 3)))
    return ranked
