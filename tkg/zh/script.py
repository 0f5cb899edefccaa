"""One spelling for rules and models to match on, with every character left in its place."""

import unicodedata
from functools import cache

from opencc import OpenCC


@cache
def _converter() -> OpenCC:
    return OpenCC("t2s")


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        char = folded = chr(code)
        if "０" <= char <= "９" or "Ａ" <= char <= "Ｚ" or "ａ" <= char <= "ｚ":
            folded = unicodedata.normalize("NFKC", char)
        elif unicodedata.category(char) == "Lo":
            folded = _converter().convert(char)
        self[code] = folded if len(folded) == 1 else char
        return self[code]


_FOLDING = _Folding()


def fold(text: str) -> str:
    """Simplified characters, and ASCII digits and letters. Offsets into the result hold for `text` too."""
    return text.translate(_FOLDING)
