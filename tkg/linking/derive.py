"""Works out again the clusters and stories whose reports have changed, and writes them.

All that is written here is a function of the reports, so it does not matter how the changes were batched.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tkg.graph import Transaction
from tkg.graph.linked_schema import CLUSTER, IN_STORY, PRECEDES, STORY
from tkg.graph.rows import split_id
from tkg.linking.cache import Cache, ClusterState
from tkg.linking.consensus import consensus
from tkg.linking.precedence import precedence
from tkg.linking.salience import RANKED, Candidate, salience
from tkg.times.interval import Interval

UNORDERED = 1000
"""The `sequence` of a cluster that takes no part in its story's order."""

_ORDERED = 40
_ORDERED_IN_ONE_ARTICLE = 12
_VOTING_ARTICLES = 60
_SHORT_TITLE, _LONG_TITLE = 12, 30
_SPANNING_SALIENCE = 0.15
"""A story's dates are those of its clusters with at least this share of its highest salience."""

Properties = dict[str, Any]


def derive(tx: Transaction, cache: Cache, clusters: Mapping[str, int], stories: Mapping[str, int]) -> None:
    """Both mappings give the tick of the last change. A cluster with no mention goes, and so does an empty story."""
    changed: dict[str, Properties] = {}
    arrivals: dict[str, list[Candidate]] = defaultdict(list)
    ticks, added, left, gone = Counter(stories), set(), [], []
    for id, tick in clusters.items():
        state = cache.cluster(tx, id)
        was = state.story
        if any(not report.is_update for report in state.reports):
            changed[id], candidate = _cluster(id, state, tick)
            state.story = changed[id]["story"]
            arrivals[changed[id]["story"]].append(candidate)
            if was is None:
                added.add(id)
            elif was != state.story:
                left.append((id, was))
        else:
            gone.append(id)
        for home in filter(None, (was, state.story)):
            ticks[home] = max(ticks[home], tick)

    ranks: dict[str, tuple[float, int]] = {}
    story_rows, empty, old_edges, new_edges = [], [], [], []
    for id in sorted(ticks):
        story = cache.story(tx, id)
        stored, ranking = _ranking(tx, cache, id, clusters, arrivals[id])
        ranking, edges = _order(tx, cache, ranking)
        now = {candidate.id: (candidate.salience, candidate.sequence) for candidate in ranking}
        were = {candidate.id: (candidate.salience, candidate.sequence) for candidate in stored}
        ranks |= dict.fromkeys(were.keys() - now.keys() - clusters.keys(), (0.0, UNORDERED))
        ranks |= {key: rank for key, rank in now.items() if key in changed or rank != were.get(key)}
        if story.edges is None:
            story.edges = _stored_edges(tx, stored)
        old_edges += [pair for pair, edge in story.edges.items() if edges.get(pair) != edge]
        new_edges += [(*pair, *edge) for pair, edge in edges.items() if story.edges.get(pair) != edge]
        story.ranking, story.edges = ranking, edges
        if ranking or story.articles:
            articles = max([story.articles, *(candidate.articles for candidate in ranking)])
            story_rows.append((story.stored, (id, *_title_and_dates(ranking), story.published, articles, ticks[id])))
            story.stored = True
        else:
            empty.append(id)

    for id, properties in changed.items():
        properties["salience"], properties["sequence"] = ranks.pop(id, (0.0, UNORDERED))
    rows = {id: tuple(properties[name] for name in CLUSTER.properties) for id, properties in changed.items()}
    tx.remove(PRECEDES, old_edges)
    tx.remove(IN_STORY, left)
    tx.remove(CLUSTER, [(id,) for id in gone])
    tx.remove(STORY, [(id,) for id in empty])
    tx.update(CLUSTER, list(CLUSTER.properties)[1:], [row for id, row in rows.items() if id not in added])
    tx.update(CLUSTER, ["salience", "sequence"], [(id, *rank) for id, rank in ranks.items()])
    tx.update(STORY, list(STORY.properties)[1:], [row for is_stored, row in story_rows if is_stored])
    tx.add(CLUSTER, [row for id, row in rows.items() if id in added])
    tx.add(STORY, [row for is_stored, row in story_rows if not is_stored])
    placed = added.union(id for id, _ in left)
    tx.add(IN_STORY, [(id, properties["story"]) for id, properties in changed.items() if id in placed])
    tx.add(PRECEDES, new_edges)
    cache.forget(clusters=gone)
    for id in empty:
        del cache.stories[id]


def _cluster(id: str, state: ClusterState, tick: int) -> tuple[Properties, Candidate]:
    agreed = consensus(state.reports)
    votes: Counter[str] = Counter()
    for report in state.reports:
        votes[report.story] += 0 if report.is_update else 1 + round(1000 * report.prominence)
    story = state.moved_to or max(sorted(votes), key=votes.__getitem__)
    properties = agreed._asdict() | {"id": id, "report": agreed.report.id, "changed": tick}
    properties |= {"story": story, "moved": state.moved_to is not None}
    told = agreed.summary, agreed.report.sentence
    return properties, Candidate(id, agreed.importance, *told, agreed.earliest, agreed.latest, agreed.articles)


def _ranking(
    tx: Transaction, cache: Cache, id: str, changed: Mapping[str, int], arrivals: list[Candidate]
) -> tuple[list[Candidate], list[Candidate]]:
    """The story's most important clusters as they are stored, and as they are now."""

    def best(stored: list[Candidate]) -> list[Candidate]:
        return sorted([*(c for c in stored if c.id not in changed), *arrivals], key=_by_importance)[:RANKED]

    story = cache.story(tx, id)
    stored = story.ranking if story.stored else []
    if stored is not None:
        ranking = best(stored)
        # A cluster that has sunk below the last one in hand may have been passed by one that is not in hand.
        if len(stored) < RANKED or (
            len(ranking) == RANKED and _by_importance(ranking[-1]) <= _by_importance(stored[-1])
        ):
            return stored, ranking
    heads = sorted((-round(weight, 5), cluster) for _, cluster, weight in tx.each("linking/story_clusters", [id]))
    wanted = [cluster for _, cluster in heads[:RANKED]] + [c for _, c in heads[RANKED:] if c not in changed][:RANKED]
    stored = sorted(_stored_candidates(tx, wanted), key=_by_importance)
    return stored, best(stored)


def _by_importance(candidate: Candidate) -> tuple[float, str]:
    return -candidate.importance, candidate.id


def _stored_candidates(tx: Transaction, ids: list[str]) -> Iterator[Candidate]:
    if rows := tx.rows("linking/candidates", ids=ids) if ids else ():
        sentences = dict(map(tuple, tx.rows("linking/sentences", ids=[row[3] for row in rows])))
        for id, weight, summary, report, earliest, latest, articles, rank, sequence in rows:
            yield Candidate(
                id, round(weight, 5), summary, sentences[report], earliest, latest, articles, round(rank, 4), sequence
            )


def _stored_edges(tx: Transaction, stored: Sequence[Candidate]) -> dict[tuple[str, str], tuple[float, str]]:
    rows = tx.each("linking/precedes", [candidate.id for candidate in stored if candidate.sequence != UNORDERED])
    return {(a, b): (round(confidence, 2), reason) for a, b, confidence, reason in rows}


def _order(
    tx: Transaction, cache: Cache, ranking: list[Candidate]
) -> tuple[list[Candidate], dict[tuple[str, str], tuple[float, str]]]:
    """The ranking with its saliences and sequences, and the `PRECEDES` edges among its leading clusters."""
    if not ranking:
        return [], {}
    saliences = dict(zip((candidate.id for candidate in ranking), salience(ranking), strict=True))
    most = _ORDERED if any(candidate.articles > 1 for candidate in ranking) else _ORDERED_IN_ONE_ARTICLE
    leading = sorted(ranking, key=lambda candidate: -saliences[candidate.id])[:most]
    members: dict[str, dict[str, int]] = defaultdict(dict)
    first_told = []
    cache.read_clusters(tx, (candidate.id for candidate in leading))
    for place, candidate in enumerate(leading):
        reports = cache.cluster(tx, candidate.id).reports
        first_told.append(min((report.published or "", len(report.id), report.id) for report in reports))
        for report in reports:
            if not report.is_update and not report.in_title:
                members[report.document][split_id(report.id)[1]] = place
    voters = sorted((id for id, own in members.items() if len(own) > 1), key=lambda id: (-len(members[id]), id))
    order = precedence(
        [Interval.of(candidate) for candidate in leading],
        ((cache.order(tx, id), members[id]) for id in voters[:_VOTING_ARTICLES]),
    )
    sequences: dict[str, int] = {}
    days: Counter[str] = Counter()
    for place in sorted(range(len(leading)), key=lambda at: (order.predecessors[at], first_told[at])):
        days[day := (leading[place].earliest or "")[:10]] += 1
        sequences[leading[place].id] = days[day]
    return (
        [c._replace(salience=saliences[c.id], sequence=sequences.get(c.id, UNORDERED)) for c in ranking],
        {(leading[a].id, leading[b].id): edge for (a, b), edge in order.edges.items()},
    )


def _title_and_dates(ranking: Sequence[Candidate]) -> tuple[str | None, str | None, str | None]:
    if not ranking:
        return None, None, None

    def as_title(candidate: Candidate) -> float:
        length = len(candidate.summary) or 1
        return candidate.salience * min(length / _SHORT_TITLE, _LONG_TITLE / length, 1)

    first, highest = max(ranking, key=as_title), max(candidate.salience for candidate in ranking)
    main = [candidate for candidate in ranking if candidate.salience >= _SPANNING_SALIENCE * highest]
    earliest = min((candidate.earliest for candidate in main if candidate.earliest), default=None)
    return first.summary, earliest, max((candidate.latest for candidate in main if candidate.latest), default=None)
