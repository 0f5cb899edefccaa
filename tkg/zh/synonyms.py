"""A thesaurus of what news reports, with the everyday words that people use when they ask about it."""

from collections import defaultdict
from functools import cache
from pathlib import Path

_PATH = Path(__file__).parent / "data" / "synonyms.txt"
_FIRST_THING = "遗体"


@cache
def _thesaurus() -> tuple[list[list[str]], dict[str, list[int]]]:
    """The news words of each meaning, and the meanings of each word, everyday ones included."""
    groups: list[list[str]] = []
    meanings = defaultdict(list)
    for line in _PATH.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            for word in line.replace("/", " ").split():
                meanings[word].append(len(groups))
            groups.append(line.partition("/")[0].split())
    return groups, dict(meanings)


@cache
def _news_meanings() -> dict[str, frozenset[int]]:
    groups, meanings = _thesaurus()
    return {word: frozenset(n for n in numbers if word in groups[n]) for word, numbers in meanings.items()}


def concepts(word: str) -> frozenset[int]:
    """The numbers of the meanings that a word has in news. Two words that share one are synonyms."""
    return _news_meanings().get(word, frozenset())


def synonyms(word: str) -> list[str]:
    """The words by which news may say what `word` says."""
    groups, meanings = _thesaurus()
    return list(dict.fromkeys(other for number in meanings.get(word, ()) for other in groups[number] if other != word))


def is_act(word: str) -> bool:
    """Whether the word can name something that happens, and not only a thing or a person."""
    meanings = _thesaurus()[1]
    return word in meanings and meanings[word][0] < meanings[_FIRST_THING][0]


def is_listed(word: str) -> bool:
    return word in _thesaurus()[1]
