"""How much a term says: its inverse document frequency (IDF).

The weights ship with the package, so a link does not depend on what else the graph holds.
"""

import math
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import resources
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
    general = resources.files("jieba").joinpath("analyse", "idf.txt").read_text(encoding="utf-8").split()
    news = NEWS_IDF.read_text(encoding="utf-8").split()
    weights = {
        term: weight for term, weight in zip(general[::2], map(float, general[1::2]), strict=True) if weight < UNKNOWN
    }
    for term, weight in zip(news[::2], map(float, news[1::2]), strict=True):
        weights[term] = weight + _JIEBA_SHARE * min(weights.get(term, UNKNOWN) - weight, 2.0)
    return weights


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
