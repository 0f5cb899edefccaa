"""jieba's words and their tags, with offsets."""

import re
from typing import NamedTuple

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


def words(text: str) -> list[Word]:
    """The words of a text in order, without white space.

    rjieba is jieba in Rust, with the same dictionary. Its guessing of unknown words is off, since that glues names to
    the verbs beside them.
    """
    import rjieba  # Queries do without it, and it slows their start.

    found = []
    for piece in _PIECE.finditer(fold(text)):
        run, start, kind = piece.group(), piece.start(), str(piece.lastgroup)
        for word, tag in rjieba.tag(run, False) if kind == "han" else [(run, kind)]:
            found.append(Word(start, start := start + len(word), word, tag))
    return found
