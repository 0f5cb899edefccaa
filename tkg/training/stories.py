"""The stories of `labels/questions.txt`, on whose articles linking and the ranking of events are fitted."""

import gzip
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from tkg.zh.dictionary import plain

LABELS = Path("labels")
"""Fitting is run from the root of a checkout."""
ARTICLES_A_STORY = 40


def question_lines() -> Iterator[list[str]]:
    lines = (LABELS / "questions.txt").read_text(encoding="utf-8").splitlines()
    return (line.split() for line in lines if line and line[0] != "#")


def read_lines(path: str | Path) -> list[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def story_articles(news: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """Up to `ARTICLES_A_STORY` of each story's articles."""
    items = [(plain(item["title"] or ""), item) for item in news if item["published"]]
    chosen: dict[str, dict[str, Any]] = {}
    for _, pattern, since, until in (line for line in question_lines() if line[0] == "@"):
        found = [item for title, item in items if since <= item["published"] < until and re.search(pattern, title)]
        found.sort(key=lambda item: zlib.crc32(item["id"].encode()))
        chosen |= {item["id"]: item for item in found[:ARTICLES_A_STORY]}
    return list(chosen.values())
