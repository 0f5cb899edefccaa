"""An article's pairs of events, held in arrays: a thousand pairs cost no Python object each.

`Candidates` and `Relations` are immutable sequences of `Candidate` and `Relation` records, which are made only when
they are asked for. Code that handles every pair reads the arrays instead.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike

from tkg import window
from tkg.records import LABELS, Candidate, Relation

Record = TypeVar("Record", Candidate, Relation)

_PROBABILITY_DECIMALS = 4
_CONFIDENCE_DECIMALS = 3
_UNSCORED = (0.2, 0.2, 0.2, 0.4)
"""The probabilities of a pair that the classifier never saw."""


def window_pairs(events: int) -> tuple[np.ndarray, np.ndarray]:
    """The positions of the first and second events of the pairs that `tkg.window` allows, in the candidates' order."""
    ahead = min(window.reach(events), events)
    first, step = np.nonzero(np.arange(events)[:, None] + np.arange(1, ahead + 1) < events)
    return first, first + step + 1


class _Pairs(Sequence[Record]):
    """Pair i joins the events `ids[first[i]]` and `ids[second[i]]`.

    Inside an `Analysis`, `ids` begins with the ids of its events, so `first` and `second` are positions in `events`.
    Any further id is one that a pair names and the document lacks.
    """

    def __init__(self, ids: Iterable[str], first: ArrayLike, second: ArrayLike) -> None:
        self.ids = tuple(ids)
        self.first = _read_only(np.array(first, np.intp))
        self.second = _read_only(np.array(second, np.intp))

    @classmethod
    def of(cls, pairs: Iterable[Record], ids: Iterable[str] = ()) -> Self:
        """The same pairs, from records or from arrays, with their events numbered as in `ids`."""
        ids = tuple(ids)
        held = pairs if isinstance(pairs, cls) else cls._from_records(list(pairs))
        if held.ids == ids:
            return held
        known = set(ids)
        used = np.unique(np.concatenate([held.first, held.second])).tolist()
        ids += tuple(held.ids[at] for at in used if held.ids[at] not in known)
        moved = _positions(held.ids, ids)
        return held._select(slice(None), ids, moved[held.first], moved[held.second])

    def among(self, ids: Iterable[str]) -> Self:
        """Only the pairs whose events are both in `ids`, numbered as there."""
        ids = tuple(ids)
        moved = _positions(self.ids, ids)
        first, second = moved[self.first], moved[self.second]
        kept = (first >= 0) & (second >= 0)
        return self._select(kept, ids, first[kept], second[kept])

    @classmethod
    @abstractmethod
    def _from_records(cls, records: list[Record]) -> Self: ...

    @abstractmethod
    def _select(self, rows: Any, ids: tuple[str, ...], first: np.ndarray, second: np.ndarray) -> Self:
        """The values of `rows`, given to other events."""

    @abstractmethod
    def __iter__(self) -> Iterator[Record]: ...

    def _ends(self) -> tuple[Iterator[str], Iterator[str]]:
        return map(self.ids.__getitem__, self.first.tolist()), map(self.ids.__getitem__, self.second.tolist())

    def __len__(self) -> int:
        return len(self.first)

    @overload
    def __getitem__(self, index: int) -> Record: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[Record, ...]: ...

    def __getitem__(self, index: int | slice) -> Record | tuple[Record, ...]:
        rows = index if isinstance(index, slice) else [index]
        records = tuple(self._select(rows, self.ids, self.first[rows], self.second[rows]))
        return records if isinstance(index, slice) else records[0]

    def __add__(self, other: Iterable[Record]) -> tuple[Record, ...]:
        return tuple(self) + tuple(other)

    def __radd__(self, other: Iterable[Record]) -> tuple[Record, ...]:
        return tuple(other) + tuple(self)

    def __eq__(self, other: object) -> bool:
        return tuple(self) == tuple(other) if isinstance(other, _Pairs | tuple) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))


class Candidates(_Pairs[Candidate]):
    """`probabilities` has a row for each pair and a column for each of `LABELS`.

    They are rounded to four decimals, so a copy that was stored in single precision reads back the same.
    """

    def __init__(
        self, ids: Iterable[str] = (), first: ArrayLike = (), second: ArrayLike = (), probabilities: ArrayLike = ()
    ) -> None:
        super().__init__(ids, first, second)
        table = np.asarray(probabilities, float).reshape(len(self), len(LABELS))
        self.probabilities = _read_only(table.round(_PROBABILITY_DECIMALS))

    def completed(self, ids: Iterable[str]) -> "Candidates":
        """The window's pairs after events were added or removed. A pair that was never scored leans to UNKNOWN."""
        kept = self.among(ids)
        size = len(kept.ids)
        first, second = window_pairs(size)
        probabilities = np.tile(_UNSCORED, (len(first), 1))
        _, new, old = np.intersect1d(first * size + second, kept.first * size + kept.second, return_indices=True)
        probabilities[new] = kept.probabilities[old]
        return Candidates(kept.ids, first, second, probabilities)

    @classmethod
    def _from_records(cls, records: list[Candidate]) -> Self:
        return cls(*_numbered(records), [record.probabilities for record in records])

    def _select(self, rows: Any, ids: tuple[str, ...], first: np.ndarray, second: np.ndarray) -> Self:
        return type(self)(ids, first, second, self.probabilities[rows])

    def __iter__(self) -> Iterator[Candidate]:
        return map(Candidate, *self._ends(), *self.probabilities.T.tolist())

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return Candidates, (self.ids, _small(self.first), _small(self.second), self.probabilities.astype(np.float32))


class Relations(_Pairs[Relation]):
    """Pair i has the relation `LABELS[labels[i]]`, for the reason `reasons[reason_numbers[i]]`.

    `confidence` is rounded to three decimals, so a copy that was stored in single precision reads back the same.
    """

    def __init__(
        self,
        ids: Iterable[str] = (),
        first: ArrayLike = (),
        second: ArrayLike = (),
        labels: ArrayLike = (),
        confidence: ArrayLike = (),
        reason_numbers: ArrayLike = (),
        reasons: Iterable[str] = (),
    ) -> None:
        super().__init__(ids, first, second)
        self.labels = _read_only(np.array(labels, np.int8))
        self.confidence = _read_only(np.asarray(confidence, float).round(_CONFIDENCE_DECIMALS))
        self.reason_numbers = _read_only(np.array(reason_numbers, np.intp))
        self.reasons = tuple(reasons)

    @classmethod
    def _from_records(cls, records: list[Relation]) -> Self:
        reasons: dict[str, int] = {}
        numbers = [reasons.setdefault(record.reason, len(reasons)) for record in records]
        labels = [LABELS.index(record.relation) for record in records]
        return cls(*_numbered(records), labels, [record.confidence for record in records], numbers, reasons)

    def _select(self, rows: Any, ids: tuple[str, ...], first: np.ndarray, second: np.ndarray) -> Self:
        values = self.labels[rows], self.confidence[rows], self.reason_numbers[rows]
        return type(self)(ids, first, second, *values, self.reasons)

    def __iter__(self) -> Iterator[Relation]:
        labels = map(LABELS.__getitem__, self.labels.tolist())
        reasons = map(self.reasons.__getitem__, self.reason_numbers.tolist())
        return map(Relation, *self._ends(), labels, self.confidence.tolist(), reasons)

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        values = self.labels, self.confidence.astype(np.float32), _small(self.reason_numbers)
        return Relations, (self.ids, _small(self.first), _small(self.second), *values, self.reasons)


def _numbered(records: Sequence[Candidate] | Sequence[Relation]) -> tuple[dict[str, int], list[int], list[int]]:
    ids: dict[str, int] = {}
    first = [ids.setdefault(record.source, len(ids)) for record in records]
    second = [ids.setdefault(record.target, len(ids)) for record in records]
    return ids, first, second


def _positions(old: Sequence[str], new: Sequence[str]) -> np.ndarray:
    """Where each of the old ids stands among the new ones, or -1."""
    positions = {event: position for position, event in enumerate(new)}
    return np.array([positions.get(event, -1) for event in old], np.intp)


def _small(numbers: np.ndarray) -> np.ndarray:
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)))


def _read_only(array: np.ndarray) -> np.ndarray:
    array.flags.writeable = False
    return array
