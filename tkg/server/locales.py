"""The page's texts in each of its languages. Only the Simplified Chinese catalogue is written out in full."""

import json
from functools import cache
from pathlib import Path
from typing import Literal

from opencc import OpenCC

PAGE = Path(__file__).with_name("page")

Catalogue = dict[str, dict[str, str]]


@cache
def catalogue(language: Literal["zh-Hans", "zh-Hant", "en"]) -> Catalogue:
    """The tables `page`, `server`, `earlier` and `later`, each from an English text to what the page shows for it."""
    simplified = _read("zh-Hans")
    if language == "en":
        # English needs every template too, since the page writes their dates and names again.
        english = _read("en")
        return english | {"server": {template: template for template in simplified["server"]} | english["server"]}
    return _traditional(simplified) if language == "zh-Hant" else simplified


def _read(language: str) -> Catalogue:
    return json.loads((PAGE / "locales" / f"{language}.json").read_text(encoding="utf-8"))


def _traditional(simplified: Catalogue) -> Catalogue:
    """OpenCC gives the characters, and zh-Hant.json the words and marks that Traditional readers use instead."""
    converter, words = OpenCC("s2tw"), _read("zh-Hant")["words"]

    def convert(text: str) -> str:
        text = converter.convert(text)
        for word, usual in words.items():
            text = text.replace(word, usual)
        return text

    return {name: {key: convert(text) for key, text in table.items()} for name, table in simplified.items()}
