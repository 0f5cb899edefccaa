"""A network advised by the feature model. The two err in different places, so together they order better."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from tkg.models import Model, Reader
from tkg.records import Candidate, Document, Event, Time

_SHARE_OF_ADVISER = 0.3
_SMALLEST = 1e-4


@dataclass(frozen=True, slots=True)
class BlendReader:
    """The network finds and describes the events; the adviser links their mentions and has a say in their order."""

    network: Reader
    adviser: Reader

    @classmethod
    def load(cls, folder: Path) -> "BlendReader":
        return cls(*(part.reader for part in Model(folder).parts))

    def read(self, document: Document, times: Sequence[Time]) -> tuple[list[Event], list[Candidate]]:
        events, candidates = self.network.read(document, times)
        seconds, advice = second_opinion(self.adviser, document, times, events)
        linked = [replace(event, same_as=second.same_as) for event, second in zip(events, seconds, strict=True)]
        return linked, blended(candidates, advice, _SHARE_OF_ADVISER)


def second_opinion(
    adviser: Reader, document: Document, times: Sequence[Time], events: Sequence[Event]
) -> tuple[list[Event], list[Candidate]]:
    return adviser.read(replace(document, triggers=tuple((event.start, event.end) for event in events)), times)


def blended(candidates: Sequence[Candidate], advice: Sequence[Candidate], share: float) -> list[Candidate]:
    """The geometric mean of two readers' probabilities, with `share` as the weight of the advice."""
    if not candidates:
        return []
    own, other = (np.array([pair.probabilities for pair in pairs]) + _SMALLEST for pairs in (candidates, advice))
    mean = own ** (1 - share) * other**share
    rows = (mean / mean.sum(axis=1, keepdims=True)).round(4).tolist()
    return [Candidate(pair.source, pair.target, *row) for pair, row in zip(candidates, rows, strict=True)]
