"""An article's profile: what linking keeps of it, in order to compare later articles with it.

Each new article meets sixteen stored ones, and to work out a profile from a stored analysis takes twenty times as long
as to read one. So the graph holds them, packed, in `TkgProfile` nodes.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tkg.graph import Transaction
from tkg.graph.database import Row
from tkg.graph.packing import pack, unpack
from tkg.linking.features import MentionFeatures, MentionTerms, mention_features
from tkg.linking.term_weights import Vector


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

    @property
    def links(self) -> Row:
        """The values of `LINKS`."""
        return " ".join(self.clusters), " ".join(self.stories), self.voice


LINKS = "clusters", "stories", "voice"


def pack_profile(profile: Profile, terms: MentionTerms) -> str:
    """The features are packed as the `terms` that they were made from, which are a fifth of their size."""
    return pack(profile._replace(features=terms))  # type: ignore[arg-type]


def read_linked(tx: Transaction, ids: Sequence[str]) -> list[Linked]:
    """Those of the documents that are linked."""
    found = []
    for id, packed, clusters, stories, voice in tx.rows("linking/profiles", ids=ids) if ids else ():
        published, briefs, sentences, mentions, terms = unpack(packed)
        mentions = [Compared(*mention) for mention in mentions]
        features = mention_features(MentionTerms(*terms), [mention.trigger for mention in mentions])
        profile = Profile(published, [Brief(*brief) for brief in briefs], sentences, mentions, features)
        found.append(Linked(id, profile, clusters.split(), stories.split(), voice))
    return found
