"""The part of the graph that linking has in hand. It is read on demand and kept between batches."""

from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import dataclass, field

from tkg.graph import Transaction, documents
from tkg.linking.articles import Article, prepare
from tkg.linking.coreference import Linked
from tkg.linking.index import Index
from tkg.linking.precedence import Order, stored_order
from tkg.linking.reports import Report, read_reports
from tkg.linking.salience import Candidate
from tkg.zh.dictionary import Dictionary

_KEPT_ARTICLES = 4000
_KEPT_CLUSTERS = 110_000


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


def read_links(tx: Transaction, article: Article) -> Linked | None:
    """An article with its stored links, or None if it has none. A mention that is in no cluster has an empty id."""
    covers = sorted((start, story, voice) for _, start, story, voice in tx.each("linking/covers", [article.id]))
    if not covers:
        return None
    clusters = {event: cluster for _, event, cluster in tx.each("linking/members", [article.id])}
    return Linked(
        article,
        tuple(clusters.get(mention.report.id, "") for mention in article.mentions),
        tuple(covers[min(at, len(covers) - 1)][1] for at in range(len(article.briefs))),
        covers[0][2],
    )


class Cache:
    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self.index = Index()
        self.articles: OrderedDict[str, Linked] = OrderedDict()
        self.orders: OrderedDict[str, Order] = OrderedDict()
        self.clusters: OrderedDict[str, ClusterState] = OrderedDict()
        self.stories: OrderedDict[str, StoryState] = OrderedDict()

    def linked(self, tx: Transaction, ids: list[str]) -> list[Linked]:
        missing = [id for id in ids if id not in self.articles]
        for analysis in documents.load(tx, missing, pairs=False) if missing else ():
            article = prepare(analysis, self.dictionary)
            if linked := read_links(tx, article):
                self.articles[article.id] = linked
        for id in ids:
            self.articles.move_to_end(id)
        return [self.articles[id] for id in ids]

    def order(self, tx: Transaction, document: str) -> Order:
        if document not in self.orders:
            self.orders[document] = stored_order(tx, document)
        self.orders.move_to_end(document)
        return self.orders[document]

    def cluster(self, tx: Transaction, id: str) -> ClusterState:
        if id not in self.clusters:
            ((_, story, moved),) = tx.rows("linking/clusters", ids=[id])
            self.clusters[id] = ClusterState(read_reports(tx, [id])[id], story, story if moved else None)
        self.clusters.move_to_end(id)
        return self.clusters[id]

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
        for kept in (self.articles, self.orders, self.stories):
            while len(kept) > _KEPT_ARTICLES:
                kept.popitem(last=False)
        while len(self.clusters) > _KEPT_CLUSTERS:
            self.clusters.popitem(last=False)
