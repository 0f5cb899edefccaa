"""The words of a question that matter, each with the other ways in which news may put it."""

import re
from collections.abc import Callable, Container
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from tkg.zh.dictionary import Dictionary, plain
from tkg.zh.numerals import read_number
from tkg.zh.synonyms import is_act, is_listed, synonyms

Role = Literal["name", "act", "number", "other"]

SYNONYM, EXPANSION, AMBIGUOUS, PART, CHARACTER = 0.9, 0.75, 0.6, 0.5, 0.3
"""How much a variant counts, where the word itself counts 1."""

_NEIGHBOURS, _LEAST_COSINE = 12, 0.7
_COMPLEMENT = re.compile("(?:[起下出上][来去]|[到掉走完住上了过成回开])$")
_NUMBER = re.compile(r"(第?)([\d.]+|[一二两三四五六七八九十百千]+)(.*)")
_SPLIT_VERB = re.compile("(.)[的了过](?=(.))")
_NAME = re.compile(r"[^\W\d的了被]{2,4}")
_NAME_TAGS = ("nr", "nrt", "nrfg", "ns", "nt", "nz", "eng")
_RANKS = "省市县"
FIRST = re.compile("[第头]一[次回]|头[次回]|首次|最早|最初")
PASSIVE = re.compile("[被遭获]")


class Keyword(NamedTuple):
    text: str
    role: Role
    variants: dict[str, float]
    """The spellings that stand for it, each with how much it counts."""
    pattern: re.Pattern[str]
    """Matches any variant, and the long form of a short word: 访问台湾 for 访台."""

    @property
    def is_figure(self) -> bool:
        """Whether it is a number that news would not leave out or round: an ordinal past the first, or three digits."""
        return self.role == "number" and bool(re.match(r"第[^一1]|\d{3}", self.text))

    def hits(self, text: str) -> list[tuple[int, int, float]]:
        """Where a `plain` text says it, and how well."""
        found = ((*hit.span(), self.variants.get(hit[0], EXPANSION)) for hit in self.pattern.finditer(text))
        return [
            (start, end, worth) for start, end, worth in found if worth != SYNONYM or not _straddles(text, start, end)
        ]


def _straddles(text: str, start: int, end: int) -> bool:
    """Whether two characters are the end of one word and the start of the next, as 处死 is in 判处死刑."""
    import rjieba  # A question that names no words does without it.

    around, neighbours = text[max(start - 3, 0) : end + 3], {text[start - 1 : start + 1], text[end - 1 : end + 1]}
    if end - start != 2 or end == len(text) or text[start:end] in rjieba.cut(around, False):
        return False
    return neighbours <= set(rjieba.cut_all(around))


@cache
def _stop_words() -> frozenset[str]:
    return frozenset((Path(__file__).parent / "data" / "stop_words.txt").read_text(encoding="utf-8").split())


def keywords(text: str, dictionary: Dictionary, known: Callable[[list[str]], Container[str]]) -> list[Keyword]:
    """jieba spells an unknown name in pieces. `known` picks, of their joinings, the names and terms that news has."""
    text = _SPLIT_VERB.sub(lambda verb: verb[1] if is_listed(verb[1] + verb[2]) else verb[0], plain(text))
    pieces = dictionary.cut(text)
    runs = (pieces[at : at + size] for size in (2, 3, 4) for at in range(len(pieces) - size + 1))
    names = known([name for run in runs if min(map(len, run)) == 1 and _NAME.fullmatch(name := "".join(run))])
    words: list[str] = []
    while pieces:
        joinings = ("".join(pieces[:size]) for size in (4, 3, 2))
        size = next((4 - n for n, word in enumerate(joinings) if is_listed(word) or _is_name(word, names)), 1)
        word, pieces = "".join(pieces[:size]), pieces[size:]
        if words and _continues(words[-1], word):
            words[-1] += word
        else:
            words.append(word)
    kept = (word for word in words if word not in _stop_words() and word[0].isalnum())
    return [_keyword(word, dictionary) for word in dict.fromkeys(kept)]


def _is_name(word: str, names: Container[str]) -> bool:
    return word in names and (len(word) > 2 or not is_act(word[-1]))


def _continues(last: str, word: str) -> bool:
    """A verb takes its result (抓到), 第 its number, and a name the character that jieba has left over (斯塔默)."""
    if last == "第":
        return True
    if is_act(last):
        return len(last) == 1 and bool(_COMPLEMENT.fullmatch(word))
    is_plain = all(part.isalpha() and not part.isascii() and not is_listed(part) for part in (last, word))
    return is_plain and len(word) == 1 and len(last) < 3 and _stop_words().isdisjoint((last, word))


@lru_cache(maxsize=2048)
def _keyword(word: str, dictionary: Dictionary) -> Keyword:
    role = _role(word, dictionary)
    stem = word if role == "name" else _stem(word)
    variants: dict[str, float] = {}
    if role == "name" or len(word) > 3:
        variants |= {word[at : at + 2]: PART for at in range(len(word) - 1) if not word.isascii()}
        pieces = (piece for piece in dictionary.cut(word) if len(piece) > 1)
        variants |= {piece: max(PART, len(piece) / len(word) + 0.05) for piece in pieces}
    if role in ("act", "other") and not word.isascii():
        variants |= {char: CHARACTER for char in word if char not in _stop_words() and len(word) < 4}
        if not is_listed(stem):
            from tkg.zh.vectors import neighbours  # It loads NumPy, which most questions do without.

            near = neighbours(word, _NEIGHBOURS)
            variants |= {other: cosine - 0.3 for other, cosine in near.items() if cosine > _LEAST_COSINE}
    variants |= {stem: SYNONYM} | dict.fromkeys(synonyms(stem), SYNONYM) | _numerals(word)
    variants |= {alias: 1.0 for alias, name in dictionary.aliases.items() if name == word}
    if role == "name" and len(place := word.rstrip(_RANKS)) == 2:
        variants |= dict.fromkeys([place, *(place + rank for rank in _RANKS)], 1.0)
    variants[word] = AMBIGUOUS if len(word) == 1 and role == "act" else 1.0
    ways = sorted(variants, key=lambda variant: (variants[variant] <= PART, -len(variant)))
    forms = [rf"(?<![\d.]){re.escape(way)}(?!\d)" if way[0].isdigit() else re.escape(way) for way in ways]
    if 1 < len(word) < 5 and role != "number" and not word.isascii():
        forms.insert(sum(variants[way] > PART for way in ways), "[^，。、]{0,3}?".join(map(re.escape, word)))
    return Keyword(word, role, variants, re.compile("|".join(forms)))


def _stem(word: str) -> str:
    """The part of a word that the thesaurus knows: 抓 of 抓到, 声明 of 发声明."""
    forms = (word, _COMPLEMENT.sub("", word), word.lstrip("被遭"), word[-2:], word[:2])
    return next((form for form in forms if is_listed(form)), word)


def _role(word: str, dictionary: Dictionary) -> Role:
    import rjieba  # A question that names no words does without it.

    tags = [tag for _, tag in rjieba.tag(word, False)]
    if is_act(word) or (is_act(_stem(word)) and tags[0] not in _NAME_TAGS):
        return "act"
    if is_listed(word) and word not in dictionary.tags and tags[0] != "ns":
        return "other"
    if _NUMBER.match(word) and tags[0] in ("m", "eng", "x", "mq"):
        return "number"
    if word in dictionary.tags or len(tags) > 1 or tags[0] in _NAME_TAGS:
        return "name"
    return "act" if tags[0] in ("v", "vn") else "other"


def _numerals(word: str) -> dict[str, float]:
    """The same number in the other kind of numerals: 2000 for 两千, 二十 for 20, 60% for 六成."""
    match = _NUMBER.fullmatch(word)
    value = read_number(match[2]) if match else None
    if not match or value is None or value % 1:
        return {}
    ordinal, number, unit = match[1], int(value), match[3]
    if unit == "成":
        return {f"{number}0%": 1.0}
    spellings = [str(number), f"{number:,}"]
    if number < 100:
        tens, units = (" 一二三四五六七八九"[digit].strip() for digit in divmod(number, 10))
        spellings.append((f"{tens.strip('一')}十" if tens else "") + units or "零")
    if ordinal:
        return {form: 1.0 for spelling in spellings for form in (f"第{spelling}", f"{spelling}度", f"{spelling}次")}
    return {spelling + (unit if number < 10 else ""): 1.0 for spelling in spellings}
