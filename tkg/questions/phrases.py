"""The words that name an event, such as 缅甸地震, and where a text says them.

With no segmenter, a name is found as any run of pieces of two characters or more: 西藏定日 in 西藏日喀则市定日县.
"""

import re
from typing import NamedTuple

from tkg.records import EventType, Span
from tkg.zh import questions as zh
from tkg.zh import topics

_UNBROKEN = re.compile(f"(?<=[a-z])[a-z]|(?<=[0-9])[0-9]|(?<=[{zh.NUMERALS}])[{zh.NUMERALS}]|{zh.INSIDE_A_NAME}")
"""Matches where no word begins or ends: 二十 is not in 二十一, nor 苏丹 in 南苏丹."""

_SYNONYMS = zh.ALSO_CALLED | topics.SYNONYMS | topics.NARROWER
_KNOWN = re.compile(f"({'|'.join(sorted(_SYNONYMS, key=len, reverse=True))})")


class Part(NamedTuple):
    text: str
    synonyms: tuple[str, ...] = ()
    """Empty for a name, or any other word that the lists lack."""

    @property
    def is_name(self) -> bool:
        return not self.synonyms or self.text in topics.NAMES or self.text in zh.ALSO_NAMED

    def pieces(self, words: str, within: Span, near: int) -> list[Span] | None:
        """Where the part stands, as close to an offset as it can; None if it is not all there."""
        if self.synonyms:
            found = [span for word in self.synonyms if word in words and (span := _nearest(word, words, within, near))]
            return [min(found, key=lambda span: (_distance(span, near), span[0] - span[1]))] if found else None
        if span := _nearest(self.text, words, within, near):
            return [span]
        return _pieces(self.text, words, within, near)

    def terms(self) -> list[list[str]]:
        """A text that says the part has at least one term of each list."""
        if self.text in zh.ALSO_CALLED:
            return [sorted({word[:2] for word in self.synonyms})]
        if self.synonyms:
            return [[topics.kind(self.text)]]
        text = self.text[:-1] if len(self.text) > 2 and self.text[-1] in zh.OPTIONAL_ENDING else self.text
        pairs = [text[i : i + 2] for i in range(len(text) - 1)]
        return [pairs[:1], pairs[-1:], *(pairs[i : i + 2] for i in range(1, len(pairs) - 2))] if pairs else []


class Phrase(NamedTuple):
    parts: tuple[Part, ...]

    @classmethod
    def read(cls, words: str) -> "Phrase":
        words = topics.plain(words)
        for short, full in zh.SHORT_FOR.items():
            words = words.replace(short, full)
        parts: list[Part] = []
        for stretch in zh.FILLER.split(re.sub(r"(?<=\d)\.(?=\d)", "点", words)):
            for number, text in enumerate(_KNOWN.split(stretch)):
                if text:
                    parts.append(Part(text, _SYNONYMS[text]) if number % 2 else _name(text))
        # 坠机事故 says no more than 坠机.
        if len(parts) > 1 and parts[-1].text in zh.ANY_OF_TYPE and parts[-2].synonyms:
            parts.pop()
        return cls(tuple(parts))

    def pieces(self, words: str, within: Span, near: int) -> list[Span] | None:
        spans = []
        for part in self.parts:
            if (found := part.pieces(words, within, near)) is None:
                return None
            spans += found
            near = found[-1][1]
        return spans

    def around(self, trigger: str, type: EventType) -> tuple[list[Part], list[Part]] | None:
        """The parts before and after the one that names a trigger, if one does."""
        for number in reversed(range(len(self.parts))):
            part, before, after = self.parts[number], list(self.parts[:number]), list(self.parts[number + 1 :])
            if part.synonyms:
                if any(word in trigger for word in part.synonyms):
                    return before, after
            elif word := _shared_word(part.text, trigger):
                head, _, tail = part.text.rpartition(word)
                return before + _leftover(head.removesuffix("被")), _leftover(tail) + after
        if zh.ANY_OF_TYPE.get(self.parts[-1].text) == type and len(self.parts) > 1:
            return list(self.parts[:-1]), []
        return None


def _name(text: str) -> Part:
    return Part(re.sub(r"(?<=\d)点(?=\d)", ".", text))


def _leftover(text: str) -> list[Part]:
    return [Part(text)] if text else []


def _shared_word(name: str, trigger: str) -> str | None:
    """The trigger if the name holds it, or the end of the name if the trigger holds that: 阅兵 of 阅兵式."""
    if trigger in name and (len(trigger) > 1 or name.endswith(trigger)):
        return trigger
    endings = (name[start:] for start in range(max(len(name) - 1, 1)))
    return next((ending for ending in endings if ending in trigger and (len(ending) > 1 or ending == name)), None)


def _pieces(name: str, words: str, within: Span, near: int) -> list[Span] | None:
    """The longest pieces that make up the name."""
    if len(name) < 3 or words.find(name[:2], *within) < 0:
        return None
    rests: dict[int, list[Span]] = {len(name): []}
    if name[-1] in zh.OPTIONAL_ENDING:
        rests[len(name) - 1] = []
    for start in reversed(range(len(name) - 1)):
        if words.find(name[start : start + 2], *within) < 0:
            continue
        if start and (_UNBROKEN.match(name, start) or _is_numeral(name[start - 1])):
            continue
        for end in sorted((end for end in rests if end >= start + 2), reverse=True):
            if span := _nearest(name[start:end], words, within, near):
                rests[start] = [span, *rests[end]]
                break
    return rests.get(0)


def _nearest(piece: str, words: str, within: Span, near: int) -> Span | None:
    nearest = None
    start = words.find(piece, *within)
    while start >= 0:
        span = start, start + len(piece)
        if (nearest is None or _distance(span, near) < _distance(nearest, near)) and _stands_alone(words, *span):
            nearest = span
        if nearest and start >= near:
            break
        start = words.find(piece, start + 1, within[1])
    return nearest


def _stands_alone(words: str, start: int, end: int) -> bool:
    is_cut = _UNBROKEN.match(words, start) or _UNBROKEN.match(words, end)
    return not is_cut and not zh.NOT_THE_PLACE.match(words, end)


def _distance(span: Span, offset: int) -> int:
    return max(span[0] - offset, offset - span[1], 0)


def _is_numeral(char: str) -> bool:
    return char.isdigit() or char in zh.NUMERALS
