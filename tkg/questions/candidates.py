"""The events that some words could mean, each with the features by which they are ranked."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from operator import mul
from typing import NamedTuple, TypeVar

from tkg.questions.reader import Cluster, Reader
from tkg.questions.retrieval import Index, weight
from tkg.times.interval import day_number
from tkg.zh.dictionary import plain
from tkg.zh.keywords import CHARACTER, FIRST, PASSIVE, SYNONYM, Keyword
from tkg.zh.sentences import Sentences, clause_span
from tkg.zh.stances import looks_back, ordinals
from tkg.zh.synonyms import is_act

THRESHOLD = 0.28
"""Below this `match`, words are taken to name no event."""

_ARTICLES, _SENTENCES, _SENTENCES_EACH, _CLUSTERS = 30, 50, 4, 60
_LEAD = 150
_GOOD_FIT = 0.75
_MOST_VOICES = 12

K = TypeVar("K")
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

    def __init__(self, id: str, title: str | None, published: str | None, text: str, words: Sequence[Keyword]) -> None:
        self.day = _ordinal(published)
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
        from tkg.zh.vectors import vectors  # It loads NumPy, which a question by id does without.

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
        self.ordinals = set(ordinals(plain(text)))
        own = vectors([word.text for word in words])
        self._cosines = cache(lambda trigger: (own @ vectors([trigger])[0]).tolist())
        # People use words that the news does not. A report is also judged by what any of the articles says.
        attained = [max((article.anywhere[n] for article in articles[:10]), default=0.0) for n in range(count)]
        self.attainable = _shares([share * (best > 0.5) for share, best in zip(self.focus, attained, strict=True)])
        self.own: Features = {
            "words": math.log(count),
            "attainable": _dot(self.focus, attained),
            "verb attainable": attained[self.head],
            "verb is topical": self.topical[self.head],
            "asks for the first": bool(FIRST.search(plain(text))),
            "has a verb": bool(self.acts),
        }

    def in_summary(self, summary: str) -> Features:
        said = _best([word.hits(plain(summary)) for word in self.words])
        return {"summary": _dot(self.attainable, said), "verb in summary": said[self.head]}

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
        numbered = set(ordinals(article.text[slice(*sentence)])) if self.ordinals else set()
        cosines = self._cosines(article.text[start:end])
        return {
            "attainable said": _dot(self.attainable, said),
            "in the clause": _dot(self.attainable, _best(_within(hits, *clause_span(article.text, start, end)))),
            "on the trigger": _dot(self.attainable, on_trigger),
            "like the trigger": max(map(mul, cosines, (1 - 0.7 * share for share in self.topical))),
            "verb is like the trigger": cosines[self.head],
            "verb near": near[self.head],
            "trigger is topical": max(map(mul, on_trigger, self.topical)),
            "looks back": looks_back(article.text, (start, end)),
            "length": math.log(min(sentence[1] - sentence[0], 300)),
            "same ordinal": bool(self.ordinals & numbered),
            "other ordinal": bool(numbered) and not self.ordinals & numbered,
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


class _Report(NamedTuple):
    fit: float
    id: str
    features: Features
    article: _Article
    day: int | None
    """The day that its own article gives it."""


def candidates(index: Index, text: str, context: str, keep: Callable[[Cluster], bool]) -> list[Candidate]:
    """The clusters that the words could mean, each with the features of its best matching report."""
    reader, words = index.reader, index.keywords(text)
    around = [word for word in index.keywords(context) if word not in words] if context else []
    if not words:
        return []
    ids = [reader.query.document] if reader.query.document else [hit.document for hit in index.search(words, around)]
    rows = reader.rows("documents", ids=ids[:_ARTICLES]) if ids else ()
    stored = {id: _Article(id, title, published, body, [*words, *around]) for id, title, _, published, _, body in rows}
    articles = [stored[id] for id in ids if id in stored]
    phrase = _Phrase(text, words, around, articles)
    reports = _reports(reader, phrase, articles)
    best = {id: max(each, key=lambda report: report[:2]) for id, each in reports.items()}
    ranked = sorted(best, key=lambda id: (-best[id].fit, id))[:_CLUSTERS]
    clusters = [cluster for cluster in reader.clusters(ranked) if keep(cluster)]
    if not clusters:
        return []

    # Each article votes with its best report, the more the nearer that is to the best of all.
    top = best[clusters[0].id].fit
    ballots = [
        (report, cluster, (report.fit / max(top, _GOOD_FIT)) ** 10)
        for cluster in clusters
        for report in reports[cluster.id]
    ]
    support = _votes((cluster.id, report, vote) for report, cluster, vote in ballots)
    days = _votes((_ordinal(cluster.interval.day), report, vote) for report, cluster, vote in ballots)
    stated = _votes((report.day, report, vote) for report, _, vote in ballots if report.features["stated"])
    published = _votes((report.article.day, report, vote) for report, _, vote in ballots)
    found = []
    for cluster in clusters:
        report, day = best[cluster.id], _ordinal(cluster.interval.day)
        delay = report.article.day - day if day and report.article.day else 0
        features = report.features | phrase.own | phrase.in_summary(cluster.summary)
        features |= {
            "behind the best": top - report.fit,
            "support": math.log1p(support[cluster.id]),
            "share of day": _share(days, day, 0, 0),
            "earlier days": _share(days, day, -math.inf, -1),
            "share of stated day": _share(stated, day, 0, 0),
            "told on the day": _share(published, day, 0, 1),
            "told earlier": _share(published, day, -math.inf, -2),
            "told the day before": _share(published, day, -1, -1),
            "own day": day is not None and report.day == day,
            "other day": None not in (day, report.day) and report.day != day,
            "delay": math.log1p(min(max(delay, 0), 400)),
            "dated": day is not None,
            "date confidence": cluster.confidence,
            "voices": math.log(min(cluster.voices, _MOST_VOICES)),
            "importance": cluster.importance**0.5,
            "salience": cluster.salience**0.5,
            "planned": cluster.state == "planned",
        }
        found.append(Candidate(cluster, report.id, features))
    return found


def _reports(reader: Reader, phrase: _Phrase, articles: Sequence[_Article]) -> dict[str, list[_Report]]:
    """By cluster, the events of the sentences that match best."""
    count, scored = len(phrase.words), []
    for number, article in enumerate(articles):
        covers = [(-phrase.cover(article, said), number, span) for span, said in article.sentences(count).items()]
        scored += sorted(covers)[: _SENTENCES_EACH if len(articles) > 5 else _SENTENCES]
    chosen = defaultdict(list)
    for _, number, span in sorted(scored)[:_SENTENCES]:
        chosen[articles[number]].append((span, _within(articles[number].hits[:count], *span)))

    reports: dict[str, list[_Report]] = defaultdict(list)
    for article, sentences in chosen.items():
        by_sentence: dict[tuple[int, int], list[tuple[str, _Report]]] = defaultdict(list)
        for event, in_title, start, end, cluster, *claim in reader.rows("document_reports", document=article.id):
            start, end = (start, end) if in_title else (start + article.body, end + article.body)
            for span, hits in (sentence for sentence in sentences if sentence[0][0] <= start < sentence[0][1]):
                kind, prominence, dating, stance, earliest, latest = claim
                features = phrase.features(article, span, hits, start, end) | {
                    "prominence": prominence,
                    "headline": in_title,
                    "speech": kind == "say",
                    "stated": dating in ("stated", "corrected"),
                    "told as a plan": stance == "planned",
                }
                fit = 0.65 * features["cover"] + 0.25 * features["near"] + 0.1 * features["verb is trigger"]
                day = _ordinal(earliest) if earliest and latest and earliest[:10] == latest[:10] else None
                by_sentence[span].append((cluster, _Report(fit, event, features, article, day)))
        for told in by_sentence.values():
            # A plan for the question's only verb answers with the planned day, and not with the day of saying so.
            plans = (r.features for _, r in told if r.features["told as a plan"] and r.features["stated"])
            dates_it = any(plan["verb is trigger"] >= SYNONYM for plan in plans)
            for cluster, report in told:
                is_aside = report.features["speech"] and not report.features["verb is trigger"]
                if not (is_aside and dates_it and len(phrase.acts) == 1):
                    reports[cluster].append(report)
    return reports


def _votes(ballots: Iterable[tuple[K, _Report, float]]) -> dict[K, float]:
    """For each key, the sum of each article's highest vote."""
    votes: dict[K, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for key, report, vote in ballots:
        votes[key][report.article.id] = max(votes[key][report.article.id], vote)
    return {key: sum(each.values()) for key, each in votes.items()}


def _share(votes: dict[int | None, float], day: int | None, first: float, last: float) -> float:
    """The share of the votes that go to days from `first` to `last` days after `day`."""
    within = sum(vote for other, vote in votes.items() if day and other and first <= other - day <= last)
    return within / (sum(vote for other, vote in votes.items() if other) + 0.5)


def _ordinal(instant: str | None) -> int | None:
    return day_number(instant) if instant else None
