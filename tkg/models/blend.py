"""Two readers' views of the order, blended. The network and the feature model err in different places."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tkg.models import Reader
from tkg.records import Candidate, Document, Event, Time

_SMALLEST = 1e-4


def advised(
    document: Document,
    times: Sequence[Time],
    events: Sequence[Event],
    candidates: Sequence[Candidate],
    adviser: Reader,
    share: float,
) -> list[Candidate]:
    """The weighted geometric mean of the candidates and of the adviser's own for the same events."""
    if not candidates:
        return []
    _, advice = adviser.read(replace(document, triggers=tuple((event.start, event.end) for event in events)), times)
    own, other = (np.array([pair.probabilities for pair in pairs]) + _SMALLEST for pairs in (candidates, advice))
    blended = own ** (1 - share) * other**share
    rows = (blended / blended.sum(axis=1, keepdims=True)).round(4).tolist()
    return [Candidate(pair.source, pair.target, *row) for pair, row in zip(candidates, rows, strict=True)]
