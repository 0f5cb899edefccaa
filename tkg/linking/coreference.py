"""Which cluster each happening of a new article belongs to, and which plans and claims the article overturns."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from tkg.linking.articles import Article
from tkg.linking.chains import SAME_THRESHOLD, pair_chances
from tkg.linking.reports import Report
from tkg.linking.term_weights import unit_vector
from tkg.zh.dictionary import Dictionary, plain
from tkg.zh.names import regions
from tkg.zh.terms import terms

_BEST_SHARE, _SIZE_BONUS = 0.3, 0.05
_BEYOND_DOUBT = 0.9
"""From this score, a report with another day is taken to be misdated."""
_NEAR_DAYS = 1
"""Time zones alone can put this many days between two reports of one happening."""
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
    """That of the nearest article that tells it."""


def match_chains(
    article: Article, neighbours: Sequence[tuple[Linked, float]], reports: Callable[[str], Sequence[Report]]
) -> dict[str, Match]:
    """The cluster that each of the article's coreference chains joins, if any.

    A chain's score for a cluster lies between that of their best pair of mentions and the mean over all their pairs
    among the neighbours. The mean keeps a cluster from drifting, by way of one stray report, to another happening.
    """
    owners = [(linked, at) for linked, _ in neighbours for at in linked.article.compared]
    if not (article.compared and owners):
        return {}
    others, similarities = [linked.article.features for linked, _ in neighbours], [alike for _, alike in neighbours]
    i, j, chances = pair_chances(article.features, others, similarities)
    chains, chain_of = np.unique([article.mentions[at].chain for at in article.compared], return_inverse=True)
    clusters, cluster_of = np.unique([linked.clusters[at] for linked, at in owners], return_inverse=True)
    best, total = np.zeros((2, len(chains), len(clusters)))
    np.maximum.at(best, (chain_of[i], cluster_of[j]), chances)
    np.add.at(total, (chain_of[i], cluster_of[j]), chances)
    sizes = np.bincount(cluster_of)
    scores = (_BEST_SHARE * best + (1 - _BEST_SHARE) * total / np.outer(np.bincount(chain_of), sizes)).round(4)
    # Of two likely clusters, the one that more reports tell is taken, so that a stray one does not grow.
    ranks = scores + _SIZE_BONUS * np.log(sizes)

    matches: dict[str, Match] = {}
    for row, column in sorted(np.argwhere(scores >= SAME_THRESHOLD).tolist(), key=lambda at: -ranks[at[0], at[1]]):
        chain, cluster = str(chains[row]), str(clusters[column])
        if cluster and chain not in matches:
            own = [mention.report for mention in article.mentions if mention.chain == chain]
            if scores[row, column] >= _BEYOND_DOUBT or not _is_another_day(own, reports(cluster)):
                linked, at = owners[int((cluster_of == column).argmax())]
                matches[chain] = Match(cluster, linked.stories[linked.article.brief_of(linked.article.mentions[at])])
    return matches


def _is_another_day(chain: Sequence[Report], cluster: Sequence[Report]) -> bool:
    """Whether most days that a cluster's reports give lie far from the chain's, or before the chain's plan was told."""
    days = [day for report in cluster if (day := _firm_day(report))]
    if all(report.stance == "planned" for report in chain) and chain[0].published:
        told = date.fromisoformat(chain[0].published[:10])
        return 2 * sum((told - day).days > _NEAR_DAYS for day in days) > len(days)
    own = {day for report in chain if (day := _firm_day(report))}
    return bool(own) and 2 * sum(all(abs((day - one).days) > _NEAR_DAYS for one in own) for day in days) > len(days)


def _firm_day(report: Report) -> date | None:
    day = report.interval.day if report.dating == "stated" and report.stance == "happened" else None
    return date.fromisoformat(day) if day else None


def match_updates(
    article: Article, neighbours: Sequence[tuple[Linked, float]], dictionary: Dictionary
) -> Iterator[tuple[Report, list[str]]]:
    """Each sentence that postpones, cancels or denies something, with the clusters that it means, likeliest first."""
    for update in article.updates:
        scope = plain(update.line)
        in_sentence, in_line = (set(terms(text, dictionary)) for text in (update.sentence, update.line))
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
                    # Where the cue's own clause names the act, the rest of the sentence may name who does it.
                    said = in_sentence if named or update.stance == "denied" else in_line
                    share = sum(weight**2 for term, weight in subject.items() if term in said)
                    if share >= _SUBJECT_SHARE and len(said.intersection(subject)) + named >= 2:
                        overturned.add(report.sentence)
                        found[cluster] = max(found.get(cluster, 0.0), share + named + report.prominence)
        if found:
            yield update, sorted(found, key=lambda cluster: (-round(found[cluster], 4), cluster))[:_MOST_UPDATED]
