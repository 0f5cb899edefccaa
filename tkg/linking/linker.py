"""Keeps clusters, stories, entities and the index in step with the stored documents.

Articles are linked one at a time, each against those before it, so the size of a batch makes no difference.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from tkg.errors import NotFoundError
from tkg.graph import Transaction, documents
from tkg.graph.linked_schema import COVERS, PROFILE
from tkg.graph.rows import split_id
from tkg.linking.articles import Article, prepare
from tkg.linking.cache import Cache
from tkg.linking.change import Change
from tkg.linking.entities import link_entities, unlink_entities
from tkg.linking.profiles import links_row, profile_ids, read_linked
from tkg.linking.record import read_record
from tkg.records import Analysis
from tkg.zh.dictionary import load_dictionary


class Linker:
    """Every method takes a write transaction. One linker may serve many, and keeps what it has read between them."""

    def __init__(self) -> None:
        self._cache = Cache(load_dictionary())
        self._stamp: str | None = None

    def link(self, tx: Transaction, articles: Sequence[Article]) -> None:
        """Link stored documents that have no links yet, in the order given."""
        with self._change(tx) as change:
            cache = change.cache
            if stale := [article.id for article in articles if article.dictionary != cache.dictionary.text]:
                again = {a.document.id: prepare(a, cache.dictionary) for a in documents.load(tx, stale)}
                articles = [again.get(article.id, article) for article in articles]
            cache.index.load(tx, articles)
            change.reserve(articles)
            for article in articles:
                change.link(article)
            cache.index.write(tx, articles)
            link_entities(tx, articles, cache.dictionary)

    def unlink(self, tx: Transaction, ids: Iterable[str]) -> None:
        """Take documents out of their clusters and stories. Call it before they are deleted or replaced."""
        covered = tx.each("linking/covers", list(ids))
        members = tx.each("linking/members", linked := sorted({row[0] for row in covered}))
        if not linked:
            return
        with self._change(tx) as change:
            change.tick(f"unlink {linked}")
            updated = tx.each("linking/updated", linked)
            for cluster in sorted({row[-1] for row in (*members, *updated)}):
                change.withdraw(cluster, [r for r in change.touch(cluster).reports if r.document in linked])
            tx.remove(COVERS, [(document, story) for document, _, story, _ in covered])
            tx.remove(PROFILE, [(part,) for id in linked for part in profile_ids(id)])
            for _, _, story, _ in covered:
                change.stories[story] = change.record.clock
                change.cache.count_articles(tx, story)
            change.cache.forget(articles=linked)
            change.cache.index.remove(tx, linked)
            unlink_entities(tx, linked)

    def refresh(self, tx: Transaction, analyses: Iterable[Analysis]) -> None:
        """Take up new dates and a new order in documents whose events are the same. No event changes its cluster."""
        with self._change(tx) as change:
            for analysis in analyses:
                change.refresh(prepare(analysis, change.cache.dictionary))

    def assign(self, tx: Transaction, events: Iterable[str], cluster: str | None) -> str:
        """Put events in a cluster, or in a new one if that is None. Returns its id."""
        events = sorted(set(events))
        with self._change(tx) as change:
            if cluster is not None and not tx.rows("linking/clusters", ids=[cluster]):
                raise NotFoundError(f"there is no event cluster {cluster}")
            change.tick(f"assign {events} {cluster}")
            cluster = cluster or change.new_cluster(" ".join(events))
            ids = sorted({split_id(event)[0] for event in events})
            homes = {event: home for _, event, home in tx.each("linking/members", ids)}
            for event in events:
                if event not in homes:
                    raise NotFoundError(f"{event} is in no event cluster")
                if homes[event] != cluster:
                    (report,) = (report for report in change.touch(homes[event]).reports if report.id == event)
                    change.withdraw(homes[event], [report])
                    change.add(cluster, report)
            homes |= dict.fromkeys(events, cluster)
            tx.update(PROFILE, ["text"], [links_row(linked.moved(homes)) for linked in read_linked(tx, ids)])
            change.cache.forget(articles=ids)
        return cluster

    def move(self, tx: Transaction, cluster: str, story: str | None) -> str:
        """Keep a cluster in a story, or in a new one if that is None, whatever its reports say. Returns the story."""
        with self._change(tx) as change:
            if not tx.rows("linking/clusters", ids=[cluster]):
                raise NotFoundError(f"there is no event cluster {cluster}")
            if story is not None and not tx.rows("linking/stories", ids=[story]):
                raise NotFoundError(f"there is no story {story}")
            change.tick(f"move {cluster} {story}")
            change.touch(cluster).moved_to = story = story or change.new_story(cluster)
        return story

    def release(self, tx: Transaction, cluster: str) -> None:
        """Undo `move`: the cluster goes back to the story of its reports."""
        with self._change(tx) as change:
            change.tick(f"release {cluster}")
            change.touch(cluster).moved_to = None

    @contextmanager
    def _change(self, tx: Transaction) -> Iterator[Change]:
        record = read_record(tx)
        # Another stamp means that someone else has linked since, or that the last transaction was rolled back.
        if record.stamp != self._stamp:
            self._cache = Cache(load_dictionary(record.dictionary))
        self._stamp = None
        change = Change(tx, self._cache, record)
        yield change
        change.write()
        self._cache.trim()
        self._stamp = change.record.stamp
