"""One transaction's changes to the links, gathered in memory and written together."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import count

from tkg.graph import Transaction
from tkg.graph.database import Row
from tkg.graph.linked_schema import CLUSTER, COVERS, INSTANCE_OF, PROFILE, STORY, UPDATES
from tkg.graph.schema import SAME_AS, Nodes
from tkg.linking.articles import Article
from tkg.linking.cache import Cache, ClusterState, StoryState
from tkg.linking.coreference import Match, match_chains, match_updates
from tkg.linking.derive import derive
from tkg.linking.precedence import unpack_order
from tkg.linking.profiles import Linked, Profile, profile_rows, read_linked
from tkg.linking.record import LinkingRecord, write_record
from tkg.linking.reports import NEWS_PROMINENCE, Report
from tkg.linking.stories import choose_story
from tkg.linking.term_weights import cosine

_COMPARED_ARTICLES = 10
_REPRINT_SHARE = 0.7
"""How many of the longer article's sentences a reprint has."""


class Change:
    def __init__(self, tx: Transaction, cache: Cache, record: LinkingRecord) -> None:
        self.cache = cache
        self.record = record
        self.stories: dict[str, int] = {}
        """The stories whose articles have changed, with the tick of that."""
        self._tx = tx
        self._clusters: dict[str, int] = {}
        self._old_links: set[tuple[str, str]] = set()
        self._added: list[tuple[str, Report]] = []
        self._covers: list[tuple[str, str, int, str]] = []
        self._profiles: list[Row] = []
        self._free: set[str] = set()

    def tick(self, what: str) -> None:
        self.record = self.record._replace(clock=self.record.clock + 1, stamp=_digest(f"{self.record.stamp} {what}"))

    def reserve(self, articles: Sequence[Article]) -> None:
        """Look up in two queries whether the ids that these articles may found are free."""
        clusters = [_id("c", mention.report.id) for article in articles for mention in article.mentions]
        stories = [_id("s", f"{article.id} {at}") for article in articles for at in range(len(article.profile.briefs))]
        for table, ids in ((CLUSTER, clusters), (STORY, stories)):
            self._free |= set(ids).difference(self._tx.existing(table, ids))

    def link(self, article: Article) -> None:
        profile = article.profile
        self.tick(f"link {article.id} {sum(profile.sentences)} {len(article.mentions)} {profile.published}")
        nearest = [self.cache.linked(self._tx, self.cache.index.nearest(brief.vector)) for brief in profile.briefs]
        share = max(_COMPARED_ARTICLES // len(nearest), 3)
        compared = {linked.id: linked for found in nearest for linked in found[:share]}
        neighbours = [(linked, _similarity(profile, linked.profile)) for linked in compared.values()]
        voice = next((linked.voice for linked in compared.values() if _is_reprint(profile, linked.profile)), article.id)
        matches = match_chains(article, neighbours, lambda id: self.cache.cluster(self._tx, id).reports)
        stories = tuple(self._story(article, at, found, matches) for at, found in enumerate(nearest))
        for at, (brief, story) in enumerate(zip(profile.briefs, stories, strict=True)):
            state = self.cache.story(self._tx, story)
            state.articles += story not in stories[:at]
            state.published = max(filter(None, (state.published, profile.published)), default=None)
            self.stories[story] = self.record.clock
            self._covers.append((article.id, story, brief.start, voice))

        homes = {chain: match.cluster for chain, match in matches.items()}
        for mention in article.mentions:
            if mention.chain not in homes:
                homes[mention.chain] = self.new_cluster(mention.report.id)
        for update, clusters in match_updates(article, neighbours, self.cache.dictionary):
            for cluster in clusters:
                self.add(cluster, update._replace(voice=voice, story=stories[0]))
            for mention in article.mentions:
                report = mention.report
                if report.sentence == update.sentence and self._restates(report, clusters[0]):
                    homes[mention.chain] = clusters[0]
        for mention in article.mentions:
            story = stories[article.brief_of(mention)]
            self.add(homes[mention.chain], mention.report._replace(voice=voice, story=story))

        linked = Linked(
            article.id, profile, [homes[article.mentions[at].chain] for at in article.compared], stories, voice
        )
        self._profiles += profile_rows(linked, article.packed_profile, article.packed_order)
        self.cache.articles[article.id] = linked
        self.cache.orders[article.id] = unpack_order(article.packed_order)
        self.cache.index.add(article)

    def refresh(self, article: Article) -> None:
        if not (found := read_linked(self._tx, [article.id])):
            return
        (linked,) = found
        self.tick(f"refresh {article.id} {[mention.report.claim for mention in article.mentions]}")
        homes = {event: cluster for _, event, cluster in self._tx.each("linking/members", [article.id])}
        now = {
            mention.report.id: mention.report._replace(
                voice=linked.voice, story=linked.stories[article.brief_of(mention)]
            )
            for mention in article.mentions
        }
        for event in sorted(homes.keys() | now.keys()):
            cluster = homes[event] = homes.get(event) or self.new_cluster(event)
            old = [report for report in self.cache.cluster(self._tx, cluster).reports if report.id == event]
            if old != [now.get(event)]:
                self.withdraw(cluster, old)
                if event in now:
                    self.add(cluster, now[event])
        # The article's order may have changed though none of its reports has.
        for cluster in homes.values():
            self.stories[self.cache.cluster(self._tx, cluster).story or linked.stories[0]] = self.record.clock
        linked = linked._replace(profile=article.profile).moved(homes)
        self._tx.update(PROFILE, ["text"], profile_rows(linked, article.packed_profile, article.packed_order))
        self.cache.forget(articles=[article.id])

    def touch(self, cluster: str) -> ClusterState:
        state = self.cache.cluster(self._tx, cluster)
        if cluster not in self._clusters:
            self._old_links |= _links(state.reports)
        self._clusters[cluster] = self.record.clock
        return state

    def add(self, cluster: str, report: Report) -> None:
        reports = self.touch(cluster).reports
        if not (report.is_update and any(other.id == report.id for other in reports)):
            reports.append(report)
            self._added.append((cluster, report))

    def withdraw(self, cluster: str, reports: Sequence[Report]) -> None:
        state = self.touch(cluster)
        state.reports = [report for report in state.reports if report not in reports]
        self._tx.remove(INSTANCE_OF, [(report.id, cluster) for report in reports if not report.is_update])
        self._tx.remove(UPDATES, [(report.id, cluster) for report in reports if report.is_update])

    def new_cluster(self, seed: str) -> str:
        id = self._new_id("c", seed, CLUSTER)
        self.cache.clusters[id] = ClusterState()
        return id

    def new_story(self, seed: str) -> str:
        id = self._new_id("s", seed, STORY)
        self.cache.stories[id] = StoryState(edges={})
        return id

    def write(self) -> None:
        tx = self._tx
        links = set().union(*(_links(self.cache.clusters[cluster].reports) for cluster in self._clusters))
        derive(tx, self.cache, self._clusters, self.stories)
        tx.remove(SAME_AS, sorted(self._old_links - links))
        tx.add(SAME_AS, sorted(links - self._old_links))
        tx.add(INSTANCE_OF, [(r.id, cluster, *r.claim) for cluster, r in self._added if not r.is_update])
        tx.add(UPDATES, [(r.id, cluster, r.sentence, *r.claim) for cluster, r in self._added if r.is_update])
        tx.add(COVERS, self._covers)
        tx.add(PROFILE, self._profiles)
        write_record(tx, self.record)

    def _story(self, article: Article, brief: int, nearest: Sequence[Linked], matches: dict[str, Match]) -> str:
        own = [mention for mention in article.mentions if article.brief_of(mention) == brief]
        news = [matches[m.chain] for m in own if m.chain in matches and m.report.prominence >= NEWS_PROMINENCE]
        profile = article.profile
        story = choose_story(
            profile.briefs[brief], profile.published, nearest, news, lambda id: self.cache.story(self._tx, id).articles
        )
        if story is None and own and all(mention.chain in matches for mention in own):
            story = matches[own[0].chain].story
        return story or self.new_story(f"{article.id} {brief}")

    def _restates(self, report: Report, cluster: str) -> bool:
        """Whether a mention in a sentence that postpones, cancels or denies a cluster names that very happening."""
        return any(other.trigger == report.trigger for other in self.cache.clusters[cluster].reports)

    def _new_id(self, kind: str, seed: str, table: Nodes) -> str:
        """An id is made from its founder's, and is taken already if an earlier version of the founder made one."""
        for attempt in count():
            id = _id(kind, f"{seed} {attempt}" if attempt else seed)
            if id in self._free or not self._tx.existing(table, [id]):
                break
        return id


def _links(reports: Iterable[Report]) -> set[tuple[str, str]]:
    """`SAME_AS` across documents: from each article's first mention of a happening to the first of all."""
    firsts: dict[str, str] = {}
    for report in sorted(reports, key=lambda r: (r.published or "", r.document, r.in_title, len(r.id), r.id)):
        if not report.is_update:
            firsts.setdefault(report.document, report.id)
    events = list(firsts.values())
    return {(event, events[0]) for event in events[1:]}


def _similarity(a: Profile, b: Profile) -> float:
    return max(cosine(one.vector, other.vector) for one in a.briefs for other in b.briefs)


def _is_reprint(a: Profile, b: Profile) -> bool:
    shared = set(a.sentences).intersection(b.sentences)
    return len(shared) >= max(_REPRINT_SHARE * max(len(a.sentences), len(b.sentences)), 1)


def _id(kind: str, seed: str) -> str:
    return f"{kind}-{_digest(seed)}"


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=7).hexdigest()
