"""The part of the graph that linking has in hand. It is read on demand and kept between batches."""

from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import dataclass, field

from tkg.graph import Transaction
from tkg.linking.index import Index
from tkg.linking.precedence import Order
from tkg.linking.profiles import Linked, read_linked, read_order
from tkg.linking.reports import Report, read_reports
from tkg.linking.salience import Candidate
from tkg.zh.dictionary import Dictionary

_KEPT_ARTICLES, _KEPT_ORDERS, _KEPT_STORIES, _KEPT_CLUSTERS = 1_200, 6_000, 1_200, 40_000


@dataclass(slots=True)
class ClusterState:
    reports: list[Report] = field(default_factory=list)
    story: str | None = None
    """The story that the graph has it in; None for a cluster that is not stored yet."""
    moved_to: str | None = None
    """The story that a user chose for it."""


@dataclass(slots=True)
class StoryState:
    articles: int = 0
    published: str | None = None
    stored: bool = False
    ranking: list[Candidate] | None = None
    """Its most important clusters as they are stored, if those have been read."""
    edges: dict[tuple[str, str], tuple[float, str]] | None = None


class Cache:
    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self.index = Index()
        self.articles: OrderedDict[str, Linked] = OrderedDict()
        self.orders: OrderedDict[str, Order] = OrderedDict()
        self.clusters: OrderedDict[str, ClusterState] = OrderedDict()
        self.stories: OrderedDict[str, StoryState] = OrderedDict()

    def linked(self, tx: Transaction, ids: list[str]) -> list[Linked]:
        for linked in read_linked(tx, [id for id in ids if id not in self.articles]):
            self.articles[linked.id] = linked
        for id in ids:
            self.articles.move_to_end(id)
        return [self.articles[id] for id in ids]

    def order(self, tx: Transaction, document: str) -> Order:
        if document not in self.orders:
            self.orders[document] = read_order(tx, document)
        self.orders.move_to_end(document)
        return self.orders[document]

    def cluster(self, tx: Transaction, id: str) -> ClusterState:
        if id not in self.clusters:
            self.read_clusters(tx, [id])
        self.clusters.move_to_end(id)
        return self.clusters[id]

    def read_clusters(self, tx: Transaction, ids: Iterable[str]) -> None:
        """Read together those that are not in hand, which is quicker than one at a time."""
        if missing := [id for id in ids if id not in self.clusters]:
            reports = read_reports(tx, missing)
            for id, story, moved in tx.rows("linking/clusters", ids=missing):
                self.clusters[id] = ClusterState(reports[id], story, story if moved else None)

    def story(self, tx: Transaction, id: str) -> StoryState:
        if id not in self.stories:
            self.count_articles(tx, id)
        self.stories.move_to_end(id)
        return self.stories[id]

    def count_articles(self, tx: Transaction, story: str) -> None:
        covering = {document: published for _, document, published in tx.each("linking/story_articles", [story])}
        state = self.stories.setdefault(story, StoryState(stored=True))
        state.articles, state.published = len(covering), max(filter(None, covering.values()), default=None)

    def forget(self, *, articles: Iterable[str] = (), clusters: Iterable[str] = ()) -> None:
        for id in articles:
            self.articles.pop(id, None)
            self.orders.pop(id, None)
        for id in clusters:
            self.clusters.pop(id, None)

    def trim(self) -> None:
        """Drop what was used longest ago. Call it only when all changes are written."""
        for kept, most in (
            (self.articles, _KEPT_ARTICLES),
            (self.orders, _KEPT_ORDERS),
            (self.stories, _KEPT_STORIES),
            (self.clusters, _KEPT_CLUSTERS),
        ):
            while len(kept) > most:
                kept.popitem(last=False)
