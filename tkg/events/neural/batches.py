"""The input of the network's heads: windows of events, as padded arrays of the small numbers that the heads embed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from tkg.events.neural.features import PROXIMITIES, DocumentFeatures
from tkg.records import Span

ARGUMENT_OFFSETS = np.arange(-100, 44)
"""The characters, counted from a trigger's start, in which its arguments are looked for."""
DISTANCES = np.array([1, 2, 3, 4, 6, 9, 14, 22])
"""A distance is embedded by the bucket that these bounds put it in."""
SIGNED_DISTANCES = 2 * len(DISTANCES) + 1
OVERLAPS = np.array([1, 2, 3, 5, 8, 12])
"""Likewise for the number of character bigrams that the surroundings of two mentions share."""
PADDING = -1

_NEAR, _FAR = 8, 32
"""The two sizes of a mention's surroundings, in characters to each side. They end with its sentence."""
_SIGNED_BUCKETS = len(DISTANCES) + np.array(
    [np.sign(distance) * np.digitize(abs(distance), DISTANCES) for distance in range(-DISTANCES[-1], DISTANCES[-1] + 1)]
)


@dataclass(frozen=True, slots=True)
class EventWindow:
    """Triggers that the network scores together, with the times that they may be linked to."""

    document: DocumentFeatures
    starts: np.ndarray
    ends: np.ndarray
    times: np.ndarray
    """Positions in `document.times`."""
    pairs: np.ndarray
    """A row for each scored pair: the positions of its two triggers."""

    @classmethod
    def of(
        cls,
        document: DocumentFeatures,
        triggers: Sequence[Span],
        times: np.ndarray | None = None,
        reach: int | None = None,
    ) -> "EventWindow":
        """A window with all the times and all the pairs, unless `times` and `reach` narrow them."""
        starts, ends = np.array(triggers, dtype=np.int64).reshape(-1, 2).T
        apart = np.arange(len(triggers)) - np.arange(len(triggers))[:, None]
        pairs = np.argwhere((apart > 0) & (apart <= (reach or len(triggers))))
        return cls(document, starts, ends, np.arange(len(document.times)) if times is None else times, pairs)

    def similarity(self) -> np.ndarray:
        """For each two triggers: 2 if they are one word, 1 if they share their first or last character, else 0."""
        text = self.document.text
        words = np.array([text[start:end] for start, end in zip(self.starts, self.ends, strict=True)])
        edges = np.array([[ord(text[at]) for at in side] for side in (self.starts, self.ends - 1)])
        share = (edges[:, None, :, None] == edges[None, :, None, :]).any((0, 1))
        return share.astype(np.int64) + (words[:, None] == words)


def bucket(distance: np.ndarray) -> np.ndarray:
    """A signed distance, exact when short and coarse when long."""
    return _SIGNED_BUCKETS[distance.clip(-DISTANCES[-1], DISTANCES[-1]) + DISTANCES[-1]]


def collate(windows: Sequence[EventWindow]) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """The characters whose encoder states the heads need, and the heads' other inputs (see `EventHeads.forward`).

    Characters are numbered through the windows' documents, laid end to end. Every window must hold a trigger.
    """
    events, times = max(len(one.starts) for one in windows), max(1, *(len(one.times) for one in windows))
    batch = {
        "mentions": np.zeros((len(windows), events + times, 5), np.int64),
        "ties": np.zeros((len(windows), events + times, events + times), np.int64),
        "affinities": np.zeros((len(windows), events + times, events + times, 4), np.int64),
        "links": np.zeros((len(windows), events, times, 3), np.int64),
        "time_orders": np.zeros((len(windows), times, times), np.int64),
        "nearby": np.zeros((len(windows), events, len(ARGUMENT_OFFSETS), 2), np.int64),
    }
    batch["mentions"][..., 2] = PADDING
    pairs = []
    offsets = accumulate((len(window.document.text) for window in windows), initial=0)
    for row, (window, offset) in enumerate(zip(windows, offsets, strict=False)):
        document, count, linkable = window.document, len(window.starts), len(window.times)
        slots = np.r_[:count, events : events + linkable]
        starts = np.concatenate([window.starts, document.time_starts[window.times]])
        ties = document.proximity(starts[:, None], starts).astype(np.int64)
        ties[:count, :count] += PROXIMITIES * window.similarity()
        batch["mentions"][row, slots] = _mentions(window, starts, offset)
        batch["ties"][row, slots[:, None], slots] = ties
        batch["links"][row, :count, :linkable] = _links(window, ties[:count, count:])
        batch["time_orders"][row, :linkable, :linkable] = document.time_orders(window.times)
        batch["affinities"][row, slots[:, None], slots, :3] = _affinities(document, starts)
        batch["affinities"][row, events:, events:, 3] = batch["time_orders"][row]
        batch["nearby"][row, :count] = _nearby(window, offset)
        pairs.append(_pairs(window, ties, row * events))
    # The last pair is padding, since quantized layers refuse an empty input.
    batch["pairs"] = np.concatenate([*pairs, np.zeros((1, 6), np.int64)])
    positions = batch["mentions"][..., :2], batch["nearby"][..., 0]
    characters = np.unique(np.concatenate([some.ravel() for some in positions]))
    for some in positions:
        some[:] = np.searchsorted(characters, some)
    return characters, batch


def _mentions(window: EventWindow, starts: np.ndarray, offset: int) -> np.ndarray:
    document, none = window.document, np.zeros(len(window.starts), np.int64)
    ends = np.concatenate([window.ends, document.time_ends[window.times]])
    kinds = np.concatenate([none, document.time_kinds[window.times]])
    lengths = np.concatenate([none, document.time_lengths[window.times]])
    sentences = np.digitize(document.sentence[starts], DISTANCES)
    return np.stack([offset + starts, offset + ends - 1, kinds, lengths, sentences], -1)


def _affinities(document: DocumentFeatures, starts: np.ndarray) -> np.ndarray:
    """For each two mentions: how many mentions apart they are, and the overlap of their near and far surroundings."""
    ranks, offsets = starts.argsort(kind="stable").argsort(), np.arange(-_FAR, _FAR)
    places = (starts[:, None] + offsets).clip(0, len(document.text) - 1)
    bigrams = np.where(document.sentence[places] == document.sentence[starts, None], document.bigrams[places], 0)
    overlaps = []
    for seen in (bigrams[:, _FAR - _NEAR : _FAR + _NEAR], bigrams):
        kinds, columns = np.unique(seen, return_inverse=True)
        held = np.zeros((len(starts), len(kinds)), np.float32)
        held[np.arange(len(starts))[:, None], columns.reshape(seen.shape)] = seen > 0
        overlaps.append(np.digitize(held @ held.T, OVERLAPS))
    return np.stack([bucket(ranks - ranks[:, None]), *overlaps], -1)


def _links(window: EventWindow, proximity: np.ndarray) -> np.ndarray:
    document, at = window.document, window.starts[:, None]
    starts = document.time_starts[window.times]
    ahead = np.arange(len(starts)) - np.searchsorted(starts, at)
    clauses = document.clause[starts] - document.clause[at]
    return np.stack([proximity, bucket(ahead + (ahead >= 0)), bucket(clauses)], -1)


def _nearby(window: EventWindow, offset: int) -> np.ndarray:
    """Where each trigger's arguments may lie: on its own side of the break between headline and body."""
    document, at = window.document, window.starts[:, None]
    wanted, in_body = at + ARGUMENT_OFFSETS, at >= document.body
    places = wanted.clip(in_body * document.body, np.where(in_body, len(document.text) - 1, document.body - 2))
    clauses = (document.clause[places] - document.clause[at]).clip(-3, 3) + 3
    where = 2 * clauses + (document.sentence[places] == document.sentence[at])
    return np.stack([offset + places, np.where(wanted == places, where, PADDING)], -1)


def _pairs(window: EventWindow, ties: np.ndarray, base: int) -> np.ndarray:
    first, second = window.pairs.T
    clause = window.document.clause[window.starts]
    distances = bucket(second - first), bucket(clause[second] - clause[first])
    return np.stack([base + first, base + second, second, ties[first, second], *distances], -1)
