"""The rows of the edges between one document's events, held in arrays: they are nine tenths of all rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from tkg.graph import schema
from tkg.records import LABELS, Analysis

_SCALE = 10_000
"""Probabilities and confidences have at most four decimals, so they travel as whole ten-thousandths."""


@dataclass(frozen=True, slots=True)
class PairRows:
    """Row i joins `nodes[source[i]]` to `nodes[target[i]]`, and holds `shares[i]`, then its reason if it has one."""

    nodes: Sequence[str]
    source: np.ndarray
    target: np.ndarray
    shares: np.ndarray
    reasons: Sequence[str] = ()
    reason_numbers: np.ndarray | None = None

    def __len__(self) -> int:
        return len(self.source)

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        nodes = np.array(self.nodes, object)
        return zip(nodes[self.source], nodes[self.target], *self.columns(), strict=True)

    def columns(self) -> list[list[Any]]:
        """A list of values for each property."""
        columns: list[list[Any]] = (self.shares / _SCALE).T.tolist()
        if self.reason_numbers is not None:
            columns.append(np.array(self.reasons, object)[self.reason_numbers].tolist())
        return columns

    def csv(self) -> bytes:
        """The rows as CSV. Each distinct value is formatted once, and the lines are joined from those pieces."""
        nodes = [_quoted(node) for node in self.nodes]
        cells = np.empty((len(self), self.shares.shape[1] + 3), object)
        cells[:, 0] = np.array([node + b"," for node in nodes], object)[self.source]
        cells[:, 1] = np.array(nodes, object)[self.target]
        cells[:, 2:-1] = _share_cells()[self.shares]
        if self.reason_numbers is None:
            cells[:, -1] = np.array([b"\n"], object)
        else:
            cells[:, -1] = np.array([b",%b\n" % _quoted(text) for text in self.reasons], object)[self.reason_numbers]
        return b"".join(cells.ravel().tolist())


def candidate_rows(analysis: Analysis, nodes: Sequence[str]) -> PairRows:
    """`nodes` are the ids in the graph of the analysis's events."""
    candidates = analysis.candidates
    _require_events(candidates.ids, analysis)
    return PairRows(nodes, _small(candidates.first), _small(candidates.second), _shares(candidates.probabilities))


def relation_rows(analysis: Analysis, nodes: Sequence[str]) -> dict[schema.Edges, PairRows]:
    relations = analysis.relations
    _require_events(relations.ids, analysis)
    backwards = relations.labels == LABELS.index("AFTER")
    overlap = relations.labels == LABELS.index("OVERLAP")
    earlier = _small(np.where(backwards, relations.second, relations.first))
    later = _small(np.where(backwards, relations.first, relations.second))
    shares, numbers = _shares(relations.confidence[:, None]), _small(relations.reason_numbers)

    def chosen(rows: np.ndarray, source: np.ndarray, target: np.ndarray) -> PairRows:
        return PairRows(nodes, source[rows], target[rows], shares[rows], relations.reasons, numbers[rows])

    return {
        schema.BEFORE: chosen(~overlap, earlier, later),
        schema.AFTER: chosen(~overlap, later, earlier),
        schema.OVERLAP: chosen(overlap, earlier, later),
    }


def _require_events(named: Sequence[str], analysis: Analysis) -> None:
    if len(named) > len(analysis.events):
        raise ValueError(f"it has no {named[len(analysis.events)]}")


def _shares(values: np.ndarray) -> np.ndarray:
    if not ((values >= 0) & (values <= 1)).all():
        raise ValueError("a probability lies outside 0 to 1")
    return np.rint(values * _SCALE).astype(np.uint16)


def _small(numbers: np.ndarray) -> np.ndarray:
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)))


def _quoted(text: str) -> bytes:
    return b'"%b"' % text.replace('"', '""').encode()


@cache
def _share_cells() -> np.ndarray:
    return np.array([b",%r" % (share / _SCALE) for share in range(_SCALE + 1)], object)
