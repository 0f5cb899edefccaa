"""Words that jieba does not know and the other names of things: the shipped ones, and a user's."""

import re
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

from tkg.errors import InputError
from tkg.zh.script import fold

MOST_ENTRIES = 50_000

_SHIPPED = Path(__file__).parent / "data" / "aliases.txt"
_SPELLING = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ•‧・．", "abcdefghijklmnopqrstuvwxyz····")


class _Plain(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = fold(chr(code)).translate(_SPELLING)
        return self[code]


_PLAIN = _Plain()


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """The spelling in which texts are compared: Simplified, half-width and lower case. Offsets stay valid."""
    return text.translate(_PLAIN)


class Dictionary:
    """A line is `WORD [FREQUENCY] [TAG]`, as in jieba, or `ALIAS… = NAME [TAG]`. `#` starts a comment."""

    def __init__(self, text: str = "") -> None:
        self.text = text
        self.aliases: dict[str, str] = {}
        self.tags: dict[str, str] = {}
        self._read(_SHIPPED.read_text(encoding="utf-8"))
        self.words = self._read(text)
        """The user's words, which are never split."""
        self._starts = {word[:2] for word in (*self.aliases, *self.words)}
        self._start = re.compile("[" + "".join(re.escape(start[0]) for start in self._starts) + "]")
        self._lengths = sorted({len(word) for word in (*self.aliases, *self.tags, *self.words)}, reverse=True)

    def cut(self, text: str) -> list[str]:
        """jieba's words for a `plain` text, with each alias replaced by its name."""
        import rjieba  # A question that names no words does without it.

        words: list[str] = rjieba.cut(text, False)
        found = [at for match in self._start.finditer(text) if text[(at := match.start()) : at + 2] in self._starts]
        if not found:
            return words
        # An alias must be whole words, so that 四川普通话 does not hold 川普.
        edges, words, done = {0, *accumulate(map(len, words))}, [], 0
        for at in found:
            for word in (text[at : at + length] for length in self._lengths if at >= done):
                known = word in self.aliases or word in self.tags
                if word in self.words or (known and at in edges and at + len(word) in edges):
                    words += [*rjieba.cut(text[done:at], False), self.aliases.get(word, word)]
                    done = at + len(word)
        return words + rjieba.cut(text[done:], False)

    def _read(self, text: str) -> set[str]:
        lines = plain(text).removeprefix("\ufeff").splitlines()
        if len(lines) > MOST_ENTRIES:
            raise InputError(f"the dictionary has more than {MOST_ENTRIES:,} lines")
        words: set[str] = set()
        for number, line in enumerate(lines, 1):
            if not (line := line.partition("#")[0].replace("＝", "=").strip()):
                continue
            left, is_alias, right = line.rpartition("=")
            entry = _ENTRY.fullmatch(right.strip())
            if not entry or (is_alias and (not left.split() or "=" in left)):
                raise InputError(f"line {number} of the dictionary is not `WORD [FREQUENCY] [TAG]` or `ALIAS = NAME`")
            name = self.aliases.get(entry["word"], entry["word"]) if is_alias else entry["word"]
            self.aliases |= {alias: name for alias in left.split() if alias != name}
            self.tags[name] = entry["tag"] or self.tags.get(name, "nz")
            words.update(left.split(), [entry["word"]])
        return words


_ENTRY = re.compile(r"(?P<word>\S{2,50})(?:\s+\d+)?(?:\s+(?P<tag>[a-z]+))?")


@lru_cache(maxsize=4)
def load_dictionary(text: str | None = None) -> Dictionary:
    return Dictionary(text or "")
