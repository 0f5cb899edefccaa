"""A parsed text, with each expression's place in it and its tie to the one before."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise

from tkg.times.meaning import Expression, Tense
from tkg.times.vagueness import Granularity, scene_granularities
from tkg.zh.script import fold
from tkg.zh.sentences import Sentences
from tkg.zh.timex import context
from tkg.zh.timex.parser import PATCHES, Patch, parse
from tkg.zh.timex.stamps import is_dateline

_PARAGRAPH_BREAK = re.compile(r"\S[^\S\n]{0,8}\n")


@dataclass(frozen=True, slots=True)
class Mention:
    id: str
    expression: Expression
    sentence: int
    paragraph: int
    scene: Granularity
    tie: context.Tie | None
    quoted_from: int | None
    """Where the quotation that holds it opens."""
    dateline: bool


class ParsedText:
    def __init__(self, text: str, patches: frozenset[Patch] = PATCHES, tense_alone: Tense = "none") -> None:
        self._tense_alone = tense_alone
        self.original, self.text = text, fold(text)
        expressions = parse(self.text, patches)
        self.sentences = Sentences(self.text)
        breaks = [match.end() for match in _PARAGRAPH_BREAK.finditer(self.text)]
        paragraphs = [bisect_right(breaks, expression.start) for expression in expressions]
        scenes = scene_granularities(expressions, paragraphs)
        ties = [None, *(context.tie(self.text, *pair) for pair in pairwise(expressions))]
        quotations = context.quotations(self.text) if "quotes" in patches else []
        self.mentions = [
            Mention(
                f"t{index + 1}",
                expression,
                self.sentences.index(expression.start),
                paragraphs[index],
                scenes[index],
                ties[index],
                _opening(quotations, expression.start),
                is_dateline(self.text, expression.start, expression.end),
            )
            for index, expression in enumerate(expressions)
        ]
        self._following = {one.id: other for one, other in pairwise(self.mentions) if other.tie}

    def tied_to(self, mention: Mention, *ties: context.Tie) -> Expression | None:
        """The next expression, if it is tied to this one in one of the given ways."""
        following = self._following.get(mention.id)
        return following.expression if following and following.tie in ties else None

    def bracketed_gloss(self, mention: Mention) -> Expression | None:
        """The time in brackets that follows a mention and restates it."""
        gloss = self.tied_to(mention, "gloss")
        return gloss if gloss and context.is_bracketed(self.text, gloss) else None

    def tense(self, mention: Mention) -> Tense:
        """A range or a list has one tense, read from both sides of it."""
        expression = mention.expression
        if context.opens_a_year(expression):
            return "over"
        if mention.dateline:
            return "likely past"
        last = self.tied_to(mention, "range", "list", "gloss") or expression
        tense = context.tense(self.text, expression.start, last.end)
        return self._tense_alone if tense == "none" else tense


def _opening(quotations: list[tuple[int, int]], offset: int) -> int | None:
    position = bisect_right(quotations, (offset, offset)) - 1
    return quotations[position][0] if position >= 0 and offset < quotations[position][1] else None
