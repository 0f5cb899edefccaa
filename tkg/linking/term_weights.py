"""How much a term says: its inverse document frequency (IDF).

The weights ship with the package, so a link does not depend on what else the graph holds.
"""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from tkg.zh.terms import is_name

Vector = dict[str, float]

WEIGHTS = Path(__file__).parent.parent / "weights" / "linking"
NEWS_IDF = WEIGHTS / "idf.txt"
UNKNOWN = 9.0
"""The weight of a term that neither table has, which is most often a name."""

_RARE = 6.5
_JIEBA_SHARE = 0.25


@cache
def idf() -> dict[str, float]:
    """jieba's table, corrected by one counted on news, where words such as 疫情 and 记者 are far more common."""
    general = Path(str(distribution("jieba").locate_file("jieba/analyse/idf.txt")))
    weights = {term: weight for term, weight in _read_table(general) if weight < UNKNOWN}
    for term, weight in _read_table(NEWS_IDF):
        weights[term] = weight + _JIEBA_SHARE * min(weights.get(term, UNKNOWN) - weight, 2.0)
    return weights


def _read_table(path: Path) -> Iterator[tuple[str, float]]:
    """A line at a time: jieba's whole table would leave each process 50 MB larger."""
    with path.open(encoding="utf-8") as lines:
        for term, weight in map(str.split, lines):
            yield term, float(weight)


def rare_names(terms: Iterable[str]) -> frozenset[str]:
    """The names among some terms that tell one story from another, unlike 美国 or 大桥."""
    return frozenset(term for term in terms if idf().get(term, UNKNOWN) >= _RARE and is_name(term))


def unit_vector(counts: Mapping[str, float]) -> Vector:
    """Each term's count times its IDF, scaled to length 1."""
    table = idf()
    weights = {term: count * table.get(term, UNKNOWN) for term, count in counts.items()}
    length = math.hypot(*weights.values()) or 1.0
    return {term: weight / length for term, weight in weights.items()}


def cosine(short: Vector, long: Vector) -> float:
    """The product of two unit vectors."""
    return sum([weight * long[term] for term, weight in short.items() if term in long])
