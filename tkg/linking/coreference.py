"""Which cluster each happening of a new article belongs to, and which plans and claims the article overturns."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tkg.linking.articles import Article
from tkg.linking.features import pair_features
from tkg.linking.logistic import probability
from tkg.linking.reports import Report
from tkg.linking.term_weights import unit_vector
from tkg.zh.dictionary import Dictionary, plain
from tkg.zh.names import regions
from tkg.zh.terms import terms

SAME_THRESHOLD = 0.6

_SUBJECT_SHARE = 0.5
"""How much of a report's subject, by weight, a sentence must name in order to postpone, cancel or deny it."""
_MOST_UPDATED = 3
_HARM = ("die", "injure", "damage")
"""What a denied happening is said to have caused, in the same sentence, falls with it."""
_OCCASIONS = ("hold", "meet", "build", "move", "business")


class Linked(NamedTuple):
    """An article of the graph."""

    article: Article
    clusters: tuple[str, ...]
    """The cluster of each mention."""
    stories: tuple[str, ...]
    """The story of each brief."""
    voice: str


class Match(NamedTuple):
    cluster: str
    story: str
    """That of the likeliest antecedent."""
    probability: float


def match_chains(
    article: Article, neighbours: Sequence[tuple[Linked, float]]
) -> tuple[dict[str, Match], dict[str, str]]:
    """For the article's coreference chains: the clusters that they join, and the earlier chains that others repeat.

    A chain's score for a cluster lies halfway between its best antecedent's and the mean over the cluster's articles.
    """
    if not article.compared:
        return {}, {}
    chains = [article.mentions[at].chain for at in article.compared]
    others = [*(linked.article.features for linked, _ in neighbours), article.features]
    new, old, features = pair_features(article.features, others, [*(alike for _, alike in neighbours), 1.0])
    chances = probability("coreference", features).round(4)
    # These mark two happenings however alike the words are, and too few labels show them for the model to learn it.
    chances[features["other place"]] = 0.0
    chances[features["same article"] & (features["a day apart"] + features["days apart"] == 1)] = 0.0
    chances[features["other ordinals"] & ~features["same day"].astype(bool)] = 0.0
    owners = [(linked, at) for linked, _ in neighbours for at in linked.article.compared]

    votes: dict[tuple[str, str], dict[str, tuple[float, int]]] = defaultdict(dict)
    repeats: dict[str, tuple[float, str]] = {}
    order = {chain: place for place, chain in enumerate(dict.fromkeys(mention.chain for mention in article.mentions))}
    for i, j, chance in zip(new.tolist(), old.tolist(), chances.tolist(), strict=True):
        if j < len(owners):
            linked, at = owners[j]
            own = votes[chains[i], linked.clusters[at]]
            own[linked.voice] = max(own.get(linked.voice, (0.0, 0)), (chance, j))
        elif chance >= SAME_THRESHOLD and order[earlier := chains[j - len(owners)]] < order[chains[i]]:
            sentences = (article.mentions[article.compared[at]].report.sentence for at in (i, j - len(owners)))
            if len(set(sentences)) > 1:
                repeats[chains[i]] = max(repeats.get(chains[i], (0.0, "")), (chance, earlier))

    matches: dict[str, tuple[float, Match]] = {}
    for (chain, cluster), own in votes.items():
        best, j = max(own.values())
        score = (best + sum(chance for chance, _ in own.values()) / len(own)) / 2
        # Of two likely clusters, the one that more articles tell is taken, so that a stray one does not grow.
        rank = score + 0.1 * float(np.log(len(own)))
        if cluster and score >= SAME_THRESHOLD and rank > matches.get(chain, (0.0,))[0]:
            linked, at = owners[j]
            story = linked.stories[linked.article.brief_of(linked.article.mentions[at])]
            matches[chain] = rank, Match(cluster, story, score)
    return {chain: match for chain, (_, match) in matches.items()}, {chain: to for chain, (_, to) in repeats.items()}


def match_updates(
    article: Article, neighbours: Sequence[tuple[Linked, float]], dictionary: Dictionary
) -> Iterator[tuple[Report, list[str]]]:
    """Each sentence that postpones, cancels or denies something, with the clusters that it means, likeliest first."""
    for update in article.updates:
        scope = plain(update.line)
        said = set(terms(update.sentence if update.stance == "denied" else update.line, dictionary))
        places = set(regions(plain(update.sentence)))
        found: dict[str, float] = {}
        overturned: set[str] = set()
        for linked, _ in neighbours:
            is_later = (linked.article.published or "") > (article.published or "~")
            if is_later or (places and not any(place in term for place in places for term in linked.article.vector)):
                continue
            for at in linked.article.compared:
                mention, cluster = linked.article.mentions[at], linked.clusters[at]
                report = mention.report
                if (report.stance == "planned") == (update.stance == "denied") or report.type == "say" or not cluster:
                    continue
                named = len(report.trigger) > 1 and plain(report.trigger) in scope
                if update.stance == "denied" and report.sentence in overturned and report.type in _HARM:
                    found.setdefault(cluster, 0.0)
                if named or (update.stance != "denied" and report.type in _OCCASIONS):
                    subject = unit_vector(
                        dict.fromkeys(terms(" ".join(mention.arguments).strip() or report.line, dictionary), 1)
                    )
                    share = sum(weight**2 for term, weight in subject.items() if term in said)
                    if share >= _SUBJECT_SHARE and len(said.intersection(subject)) + named >= 2:
                        overturned.add(report.sentence)
                        found[cluster] = max(found.get(cluster, 0.0), share + named + report.prominence)
        if found:
            yield update, sorted(found, key=lambda cluster: (-round(found[cluster], 4), cluster))[:_MOST_UPDATED]
