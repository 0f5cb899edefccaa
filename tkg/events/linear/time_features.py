"""A document's time expressions as arrays that models can compare."""

import re
from collections.abc import Sequence

import numpy as np

from tkg.events.linear.arrays import one_hot, table
from tkg.events.linear.hashing import Array, code
from tkg.records import Time
from tkg.zh.script import fold

_DIGITS = re.compile(r"\d+")
AGES = ("unbounded", "future", "now", "today", "this month", "this year", "older")
_VALUES = ("PRESENT_REF", "PAST_REF", "FUTURE_REF")
ORDERS = ("unknown", "before", "after", "same", "holds", "within", "crosses")


def _age(time: Time, published: str | None) -> int:
    if not (published and time.earliest and time.latest):
        return AGES.index("unbounded")
    if time.earliest[: len(published)] > published:
        return AGES.index("future")
    if time.latest[:10] > published[:10]:
        return AGES.index("now")
    shared = sum(time.latest[:length] == published[:length] for length in (4, 7, 10))
    return AGES.index("older") - shared


def _traits(time: Time) -> list[bool]:
    day = bool(time.earliest and time.latest and time.earliest[:10] == time.latest[:10])
    kinds = [time.type == kind for kind in ("TIME", "DURATION", "SET")]
    references = [time.reference == reference for reference in ("explicit", "local", "event")]
    return [*(time.value == value for value in _VALUES), *kinds, *references, day, time.value is None]


class Timing:
    """Every column ends in one more entry, which stands for no time at all and has the index -1."""

    def __init__(self, times: Sequence[Time], published: str | None) -> None:
        self.spelling = np.array([*(code(_DIGITS.sub("0", fold(time.text))) for time in times), 0])
        self.shape = np.array([*(code(_DIGITS.sub("0", time.value or "")) for time in times), 0])
        self.value = np.array([*(code(time.value or time.id) for time in times), 0])
        self.age = np.array([*(_age(time, published) for time in times), -1])
        self.vague = np.array([*(time.value in _VALUES for time in times), False])
        self.profile = table(one_hot(self.age, len(AGES)), np.array([*map(_traits, times), [False] * 11]))
        self.profile[-1] = 0
        instants = sorted({instant for time in times for instant in (time.earliest, time.latest) if instant})
        rank: dict[str | None, int] = {instant: number for number, instant in enumerate(instants)}
        self._earliest = np.array([*(rank.get(time.earliest, -1) for time in times), -1])
        self._latest = np.array([*(rank.get(time.latest, -1) for time in times), -1])

    def bounds(self, times: Array) -> Array:
        """Two rows: the ranks of the first and of the last instant among the text's own, or -1."""
        return np.array([self._earliest[times], self._latest[times]])

    def order(self, one: Array, other: Array) -> Array:
        """How one time lies to the other, as an index into `ORDERS`."""
        (a0, a1), (b0, b1) = self.bounds(one), self.bounds(other)
        holds, within = (a0 <= b0) & (b1 <= a1), (b0 <= a0) & (a1 <= b1)
        cases = [(a0 < 0) | (a1 < 0) | (b0 < 0) | (b1 < 0), a1 < b0, b1 < a0, holds & within, holds, within]
        return np.array([*cases, np.ones(len(one), bool)]).argmax(axis=0)
