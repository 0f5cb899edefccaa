"""An article's profile: what linking keeps of it, in order to compare later articles with it.

Each new article meets sixteen stored ones, and to work out a profile from a stored analysis takes twenty times as long
as to read one. So the graph holds them, packed, in `TkgProfile` nodes.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from tkg.graph import Transaction
from tkg.graph.database import Row
from tkg.graph.packing import pack, unpack
from tkg.graph.rows import node_id
from tkg.linking.features import MentionFeatures, MentionTerms, mention_features
from tkg.linking.precedence import Order, unpack_order
from tkg.linking.term_weights import Vector

_PIECES, _LINKS, _ORDER = "123456", "links", "order"
"""An article's nodes. The embedded engine writes a table's last 131,072 rows anew at each checkpoint, so long texts
are cut up: those rows then hold 16,384 articles, and not eight times as many."""


class Brief(NamedTuple):
    """One piece of news. Most articles are one; a round-up has several."""

    start: int
    vector: Vector
    names: Sequence[str]
    """Those of its headline and its first sentence."""


class Compared(NamedTuple):
    """A mention that is compared with those of other articles."""

    event: str
    """Its local id."""
    trigger: str
    brief: int
    is_planned: bool
    has_arguments: bool


class Profile(NamedTuple):
    published: str | None
    briefs: Sequence[Brief]
    sentences: Sequence[int]
    """Checksums of its sentences, by which a reprint is known."""
    mentions: Sequence[Compared]
    features: MentionFeatures
    """A row for each of `mentions`."""


class Linked(NamedTuple):
    """An article of the graph."""

    id: str
    profile: Profile
    clusters: Sequence[str]
    """The cluster of each of the profile's mentions."""
    stories: Sequence[str]
    """The story of each brief."""
    voice: str

    def moved(self, homes: Mapping[str, str]) -> "Linked":
        """With the clusters that its events are in now."""
        return self._replace(clusters=[homes[node_id(self.id, mention.event)] for mention in self.profile.mentions])


def pack_profile(profile: Profile, terms: MentionTerms) -> str:
    """The features are packed as the `terms` that they were made from, which are a fifth of their size."""
    return pack(profile._replace(features=terms))  # type: ignore[arg-type]


def profile_rows(linked: Linked, packed_profile: str, packed_order: str) -> list[Row]:
    cuts = [len(packed_profile) * at // len(_PIECES) for at in range(len(_PIECES) + 1)]
    texts = [packed_profile[start:end] for start, end in pairwise(cuts)]
    return [*zip(profile_ids(linked.id), (*texts, _packed_links(linked), packed_order), strict=True)]


def links_row(linked: Linked) -> Row:
    return node_id(linked.id, _LINKS), _packed_links(linked)


def profile_ids(document: str) -> list[str]:
    return [node_id(document, part) for part in (*_PIECES, _LINKS, _ORDER)]


def read_linked(tx: Transaction, documents: Sequence[str]) -> list[Linked]:
    """Those of the documents that are linked."""
    texts = _texts(tx, [node_id(id, part) for id in documents for part in (*_PIECES, _LINKS)])
    return [
        Linked(id, _unpack_profile("".join(texts[node_id(id, piece)] for piece in _PIECES)), *unpack(links))
        for id in documents
        if (links := texts.get(node_id(id, _LINKS)))
    ]


def read_order(tx: Transaction, document: str) -> Order:
    (packed,) = _texts(tx, [node_id(document, _ORDER)]).values()
    return unpack_order(packed)


def _texts(tx: Transaction, ids: list[str]) -> dict[str, str]:
    return dict(map(tuple, tx.rows("linking/profiles", ids=ids))) if ids else {}


def _packed_links(linked: Linked) -> str:
    return pack([linked.clusters, linked.stories, linked.voice])


def _unpack_profile(packed: str) -> Profile:
    published, briefs, sentences, mentions, terms = unpack(packed)
    mentions = [Compared(*mention) for mention in mentions]
    features = mention_features(MentionTerms(*terms), [mention.trigger for mention in mentions])
    return Profile(published, [Brief(*brief) for brief in briefs], sentences, mentions, features)
