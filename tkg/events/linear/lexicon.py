"""What unlabelled news says of each word: a short vector, and classes of words that are used alike.

A few thousand labelled events name only a part of all triggers; this carries what they teach to the rest.
`tkg.training.linear.lexicon` builds the file. Every feature model relies on it, so it changes only with `FEATURE_SET`.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from tkg.events.linear.hashing import Array

PATH = Path(__file__).with_name("lexicon.safetensors")
VECTOR_SCALE = 127
"""Unit vectors are stored as whole numbers up to this."""


class Lexicon(NamedTuple):
    """Row 0 stands for every unknown word; the others are in the order of their codes."""

    codes: Array
    vectors: Array
    classes: Array
    """Three columns, from coarse to fine."""

    def rows(self, *choices: Array) -> Array:
        """For each word, the row of the first of its codes that is known, such as its own or else its ending's."""
        found = np.zeros(len(choices[0]), np.intp)
        for codes in reversed(choices):
            places = np.searchsorted(self.codes, codes, side="right") - 1
            found = np.where(self.codes[places] == codes, places, found)
        return found


@cache
def lexicon() -> Lexicon:
    arrays = load_file(PATH)
    vectors = arrays["vectors"].astype(np.float32) / VECTOR_SCALE
    return Lexicon(arrays["codes"].astype(np.int64), vectors, arrays["classes"])
