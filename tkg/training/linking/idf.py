"""Counts the terms of unlabelled news: `python -m tkg.training.linking.idf NEWS…`."""

import math
import sys
from collections import Counter
from collections.abc import Iterable

from tkg.linking.term_weights import NEWS_IDF
from tkg.zh.terms import terms

_FEWEST_ARTICLES = 12


def idf_table(texts: Iterable[str]) -> str:
    """A line `TERM IDF` for each term that is common enough to count."""
    articles: Counter[str] = Counter()
    total = 0
    for text in texts:
        articles.update(set(terms(text)))
        total += 1
    common = sorted(term for term, count in articles.items() if count >= _FEWEST_ARTICLES)
    return "".join(f"{term} {math.log(total / articles[term]):.1f}\n" for term in common)


if __name__ == "__main__":
    import gzip
    import json

    def read(path: str) -> Iterable[str]:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            yield from (f"{item['title']}\n{item['text']}" for item in map(json.loads, lines))

    NEWS_IDF.write_text(idf_table(text for path in sys.argv[1:] for text in read(path)), encoding="utf-8")
