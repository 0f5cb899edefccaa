"""Which event some words mean: features of each report that could be it, and the fitted model that weighs them."""

import json
import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tkg.questions.reader import Cluster
from tkg.questions.retrieval import Index, weight
from tkg.zh.dictionary import plain
from tkg.zh.keywords import PASSIVE, Keyword
from tkg.zh.sentences import Sentences
from tkg.zh.synonyms import is_listed
from tkg.zh.vectors import vectors

WEIGHTS = Path(__file__).parent.parent / "weights" / "questions.json"

_ARTICLES, _SENTENCES, _SENTENCES_EACH, _CLUSTERS = 30, 50, 4, 60
_LEAD = 150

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
    return sum(map(float.__mul__, weights, values))


def _shares(weights: Sequence[float]) -> list[float]:
    return [weight / (sum(weights) or 1.0) for weight in weights]


class _Phrase:
    """The keywords of X, weighed in two ways: by their rarity, and by how far they tell X from the rest of its story."""

    def __init__(
        self, text: str, words: Sequence[Keyword], context: Sequence[Keyword], articles: list[_Article]
    ) -> None:
        self.words = words
        top = articles[:12]
        # A word that opens most of the articles names the story, and need not stand in the sentence of the event.
        self.topical = [sum(a.in_lead[n] >= 0.7 for a in top) / (len(top) + 1) for n in range(len(words))]
        self.rarity = _shares([weight(word) for word in words])
        self.focus = _shares([w * (1 - 0.9 * topical) for w, topical in zip(self.rarity, self.topical, strict=True)])
        self.context = _shares([weight(word) for word in context])
        self.acts = [n for n, word in enumerate(words) if word.role == "act"]
        strongest = max((self.focus[n] for n in self.acts), default=0.0)
        self.head = next((n for n in reversed(self.acts) if self.focus[n] >= strongest / 3), len(words) - 1)
        self.is_passive = bool(PASSIVE.search(text))

    def cover(self, article: _Article, said: list[float]) -> float:
        """A first, rough score of a sentence."""
        return 0.6 * _dot(self.focus, said) + 0.4 * _dot(self.rarity, list(map(max, said, article.in_lead)))

    def features(self, article: _Article, sentence: tuple[int, int], hits: Hits, start: int, end: int) -> Features:
        said, head = _best(hits), self.words[self.head]
        near = [
            max([w / (1 + (max(a - end, start - b, 0) / 8) ** 2) for a, b, w in each], default=0.0) for each in hits
        ]
        on_trigger = _best([[hit for hit in each if hit[0] < end and start < hit[1]] for each in hits])
        known = [
            max(s, lead * min(1.0, 0.5 + t)) for s, lead, t in zip(said, article.in_lead, self.topical, strict=False)
        ]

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
            "in sentence": _dot(self.rarity, said),
            "in sentence or lead": _dot(self.rarity, known),
            "in article": _dot(self.rarity, article.anywhere),
            "context": _dot(self.context, article.in_lead[len(self.words) :]) - 1 if self.context else 0.0,
            "head is trigger": on_trigger[self.head],
            "act is trigger": max((on_trigger[n] for n in self.acts), default=0.0),
            "head near": near[self.head],
            "listed head missing": (1 - said[self.head]) * is_listed(head.text),
            "worst miss": max(w * (1 - held) for w, held in zip(self.focus, known, strict=True)),
            "name missing in article": missing("name", article.anywhere),
            "name missing": missing("name", known),
            "noun missing": missing("other", known),
            "act missing": missing("act", known),
            "number missing": missing("number", known),
            "roles swapped": sum(swapped) / len(swapped) if swapped else 0.0,
            "headline": start < article.body,
            "length": math.log(sentence[1] - sentence[0] + 10) - 4,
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

    reports: dict[str, list[tuple[float, str, str, Features]]] = defaultdict(list)
    for article, sentences in chosen.items():
        for event, in_title, start, end, prominence, cluster in reader.rows("document_reports", document=article.id):
            start, end = (start, end) if in_title else (start + article.body, end + article.body)
            for span, hits in sentences:
                if span[0] <= start < span[1]:
                    features = phrase.features(article, span, hits, start, end) | {"prominence": prominence}
                    fit = 0.55 * features["cover"] + 0.25 * features["near"] + 0.2 * features["head is trigger"]
                    reports[cluster].append((fit, event, article.text[start:end], features))
    best = {id: max(each, key=lambda report: report[:2]) for id, each in reports.items()}
    ranked = sorted(best, key=lambda id: (-best[id][0], id))[:_CLUSTERS]
    clusters = [cluster for cluster in reader.clusters(ranked) if keep(cluster)]
    if not clusters:
        return []

    # Each article votes for a cluster and a day with its best report, as far as that is a close second to the best of all.
    top = best[clusters[0].id][0]
    votes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for cluster in clusters:
        for fit, event, _, _ in reports[cluster.id]:
            for key in (cluster.id, cluster.interval.day or cluster.id + "?"):
                document = event.rpartition("#")[0]
                votes[key][document] = max(votes[key][document], (fit / top) ** 6)
    support = {key: sum(each.values()) for key, each in votes.items()}
    days = {cluster.interval.day for cluster in clusters} - {None}
    total = sum(support[day] for day in days if day) + 0.5
    head, *triggers = vectors([words[phrase.head].text, *(best[cluster.id][2] for cluster in clusters)])
    found = []
    for cluster, trigger in zip(clusters, triggers, strict=True):
        fit, event, _, features = best[cluster.id]
        day = cluster.interval.day
        features |= {
            "behind the best": top - fit,
            "trigger vector": float(head @ trigger),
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


def verdict_features(found: Sequence[Candidate], ranker: Features) -> list[Features]:
    """What decides whether each candidate is the event meant: its own score, and how its day stands against others."""
    scores = np.array([_score(ranker, candidate.features) for candidate in found])
    odds, days = np.exp(scores), np.array([candidate.cluster.day for candidate in found])
    rivals = np.where(days[:, None] != days, odds, 0).max(axis=1)
    return [
        candidate.features | {"score": score, "lead": math.log(own / (own + rival))}
        for candidate, score, own, rival in zip(found, scores.tolist(), odds, rivals, strict=True)
    ]


def rank(found: Sequence[Candidate], model: Mapping[str, Features] | None = None) -> list[Candidate]:
    """The candidates with their `match`, the likeliest first. None gets a higher match than one ranked above it."""
    model, ranked, ceiling = model or _shipped(), [], 1.0
    verdicts = verdict_features(found, model["ranker"]) if found else []
    for candidate, features in sorted(zip(found, verdicts, strict=True), key=lambda pair: -pair[1]["score"]):
        ceiling = min(ceiling, 1 / (1 + math.exp(-_score(model["verdict"], features))))
        ranked.append(candidate._replace(features=features, match=round(ceiling, 3)))
    return ranked
