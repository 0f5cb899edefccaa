"""Features as 32-bit keys that are the same on every machine, made for many rows at once."""

from collections.abc import Mapping
from functools import cache
from hashlib import blake2b
from typing import NamedTuple
from zlib import crc32

import numpy as np

Array = np.ndarray

ABSENT = 0
"""The code, and the key, of an empty place in a bag."""

_WIDEST = 3


class Keys(NamedTuple):
    """Some of the features of each row."""

    keys: Array
    strength: float = 1.0
    """Their value in training. A weak feature needs more evidence to earn the same weight."""


def code(text: str) -> int:
    return crc32(text.encode("utf-8", "surrogatepass")) + 1


@cache
def _multiplier(name: str) -> int:
    return int.from_bytes(blake2b(name.encode(), digest_size=8).digest(), "little") | 1


class Templates:
    """Features written as `word tag+next`: an atom alone, or up to three that count only together."""

    def __init__(self, written: str, strength: float = 1.0) -> None:
        templates = written.split()
        parts = [template.split("+") for template in templates]
        self._strength = strength
        self._atoms = sorted({atom for atoms in parts for atom in atoms})
        self._seeds = np.array([_multiplier(template) for template in templates], np.uint64)
        self._columns = np.zeros((_WIDEST, len(parts)), np.intp)
        self._multipliers = np.zeros((_WIDEST, len(parts), 1), np.uint64)
        for number, atoms in enumerate(parts):
            for place, atom in enumerate(atoms):
                self._columns[place, number] = self._atoms.index(atom)
                self._multipliers[place, number] = _multiplier(f"{templates[number]} {place}")

    def __call__(self, atoms: Mapping[str, Array]) -> Keys:
        values = np.array([atoms[atom] for atom in self._atoms], np.int64).view(np.uint64)
        mixed = (values[self._columns] * self._multipliers).sum(axis=0).T + self._seeds
        return Keys((mixed >> np.uint64(32)).astype(np.uint32), self._strength)


def bag(name: str, codes: Array, strength: float = 1.0, *, paired_with: Array | None = None) -> Keys:
    """One feature for each code in a row, whichever column it stands in."""
    mixed = codes.astype(np.uint64) * np.uint64(_multiplier(name))
    if paired_with is not None:
        mixed += paired_with.astype(np.uint64)[:, None] * np.uint64(_multiplier(f"{name} pair"))
    return Keys(np.where(codes == ABSENT, ABSENT, mixed >> np.uint64(32)).astype(np.uint32), strength)
