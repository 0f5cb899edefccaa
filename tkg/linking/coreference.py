"""Which cluster each happening of a new article belongs to, and which plans and claims the article overturns."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from tkg.linking.articles import Article
from tkg.linking.chains import SAME_THRESHOLD, pair_chances
from tkg.linking.features import ARGUMENTS, LINE, PROMINENCE, TEXT, TYPE, named_shares
from tkg.linking.profiles import Linked
from tkg.linking.reports import Report
from tkg.records import EVENT_TYPES
from tkg.zh.dictionary import Dictionary, plain
from tkg.zh.names import regions
from tkg.zh.terms import terms

_BEST_SHARE, _SIZE_BONUS = 0.3, 0.05
_BEYOND_DOUBT = 0.9
"""From this score, a report with another day is taken to be misdated."""
_NEAR_DAYS = 1
"""Time zones alone can put this many days between two reports of one happening."""
_SUBJECT_SHARE = 0.499
"""How much of a report's subject, by weight, a sentence must name in order to postpone, cancel or deny it."""
_MOST_UPDATED = 3
_HARM = ("die", "injure", "damage")
"""What a denied happening is said to have caused, in the same sentence, falls with it."""
_OCCASIONS = ("hold", "meet", "build", "move", "business")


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
    owners = [(linked, at) for linked, _ in neighbours for at in range(len(linked.clusters))]
    if not (article.compared and owners):
        return {}
    others, similarities = [linked.profile.features for linked, _ in neighbours], [alike for _, alike in neighbours]
    i, j, chances = pair_chances(article.profile.features, others, similarities)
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
        if chain not in matches:
            own = [mention.report for mention in article.mentions if mention.chain == chain]
            if scores[row, column] >= _BEYOND_DOUBT or not _is_another_day(own, reports(cluster)):
                linked, at = owners[int((cluster_of == column).argmax())]
                matches[chain] = Match(cluster, linked.stories[linked.profile.mentions[at].brief])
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
        overturned: set[tuple[str, float]] = set()
        for linked, _ in neighbours:
            profile = linked.profile
            is_later = (profile.published or "") > (article.profile.published or "~")
            indexed = (term for brief in profile.briefs for term in brief.vector)
            if is_later or (places and not any(place in term for term in indexed for place in places)):
                continue
            of_sentence, of_line = (named_shares(profile.features, said) for said in (in_sentence, in_line))
            for at, (mention, cluster) in enumerate(zip(profile.mentions, linked.clusters, strict=True)):
                facts = profile.features.facts[at]
                kind, sentence = EVENT_TYPES[int(facts[TYPE])], (linked.id, facts[TEXT])
                if mention.is_planned == (update.stance == "denied") or kind == "say":
                    continue
                named = len(mention.trigger) > 1 and mention.trigger in scope
                if update.stance == "denied" and sentence in overturned and kind in _HARM:
                    found.setdefault(cluster, 0.0)
                if named or (update.stance != "denied" and kind in _OCCASIONS):
                    # Where the cue's own clause names the act, the rest of the sentence may name who does it.
                    shares, counts = of_sentence if named or update.stance == "denied" else of_line
                    subject = at, ARGUMENTS if mention.has_arguments else LINE
                    if shares[subject] >= _SUBJECT_SHARE and counts[subject] + named >= 2:
                        overturned.add(sentence)
                        found[cluster] = max(found.get(cluster, 0.0), shares[subject] + named + facts[PROMINENCE])
        if found:
            yield update, sorted(found, key=lambda cluster: (-round(found[cluster], 4), cluster))[:_MOST_UPDATED]
