"""jieba's words and their tags, with offsets."""

import re
import warnings
from functools import cache
from typing import Any, NamedTuple

from tkg.zh.script import fold

# Segmenting a run needs memory for all of it, so one that punctuation never breaks is cut.
_PIECE = re.compile(
    r"(?P<han>[\u4e00-\u9fd5]{1,500})|(?P<m>[0-9]{1,30}(?:\.[0-9]{1,30})?[%％]?)|(?P<eng>[A-Za-z][A-Za-z0-9]{0,40})"
    r"|(?P<x>\S)"
)


class Word(NamedTuple):
    start: int
    end: int
    text: str
    """As `fold` spells it."""
    tag: str
    """jieba's part of speech; `m` for digits, `eng` for Latin letters, `x` for punctuation and the unknown."""


@cache
def _dictionary() -> tuple[Any, dict[str, str]]:
    """jieba's tokenizer, and the tag of each word that it knows.

    One reading of the dictionary gives both, sooner than jieba's own start-up does. That also logs to the terminal
    and loads a cache from the shared temporary folder.
    """
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        import jieba

        tokenizer = jieba.Tokenizer()
        with tokenizer.get_dict_file() as file:
            fields = file.read().decode("utf-8").split()
    entries, counts = fields[0::3], list(map(int, fields[1::3]))
    frequency = {entry[:length]: 0 for entry in entries for length in range(1, len(entry))}
    frequency.update(zip(entries, counts, strict=True))
    tokenizer.FREQ, tokenizer.total, tokenizer.initialized = frequency, sum(counts), True
    shared: dict[str, str] = {}
    tags = fields[2::3]
    return tokenizer, dict(zip(entries, map(shared.setdefault, tags, tags), strict=True))


def words(text: str) -> list[Word]:
    """The words of a text in order, without white space.

    jieba's guessing of unknown words is off: it is five times slower, and glues names to the verbs beside them.
    """
    tokenizer, tags = _dictionary()
    found = []
    for piece in _PIECE.finditer(fold(text)):
        run, offset = piece.group(), piece.start()
        if piece.lastgroup != "han":
            found.append(Word(offset, piece.end(), run, str(piece.lastgroup)))
            continue
        route: dict[int, tuple[float, int]] = {}
        tokenizer.calc(run, tokenizer.get_DAG(run), route)
        start = 0
        while start < len(run):
            end = route[start][1] + 1
            word = run[start:end]
            found.append(Word(offset + start, offset + end, word, tags.get(word, "x")))
            start = end
    return found
