"""Which lines of a page are its headline and its article.

trafilatura says what is content, but it knows neither Chinese sites' words nor their markup: it drops sentences and
keeps buttons. So its choice weighs the page's own lines, and the text is taken whole from the element that wins.
"""

import re
import warnings
from collections import Counter
from copy import deepcopy
from functools import cached_property
from itertools import accumulate, takewhile
from typing import Any

from tkg.errors import LimitError
from tkg.sources.markup import Box, Line
from tkg.zh import publishing as zh
from tkg.zh.script import fold

_FURNITURE_TAG = re.compile("nav|aside|footer|figcaption")
_FURNITURE_NAME = re.compile(
    r"comment(?!ary)|pinglun|recom|relat(?!ive)|xiangguan|tuijian|foot(?!ball|note)|side_?-?bar|share|crumb|copyright"
    r"|disclaimer|qr_?-?code|erweima|login|tool_?-?bar|advert|pagination|popup|reward|author[-_]?(?:info|card|bio|desc)"
    r"|(?<![a-z])(?:nav|menu|ads?|hot|rank|tags?|vote|ewm|statement)(?![a-z])",
    re.IGNORECASE,
)
_ARTICLE_NAME = re.compile(
    r"rich_media_content|trs_editor|(?:article|entry)[-_]*(?:content|body|text)\b", re.IGNORECASE
)
_COMMENTS_NAME = re.compile("comment|pinglun", re.IGNORECASE)
_TITLE_NAME = re.compile("tit|headline|biaoti|(?<![a-z])(?:bt|h1)", re.IGNORECASE)
_LONGEST_HEADLINE = 120
_LONGEST_LABEL = 120
_LONGEST_DISCLAIMER = 400
# Below this many characters trafilatura adds text from all over the page. Its own figure suits alphabets.
_SHORT_ARTICLE = 60
_LINK_COST, _LINE_COST = 30, 4
"""How many characters of article it takes to reach past a link or a button, and past any other line."""


class PageText:
    """`title` is the page's `<title>`, which holds the headline among the names of the section and the site."""

    def __init__(self, tree: Any, lines: list[Line], title: str) -> None:
        self.lines = lines
        self.folded = [fold(line.text) for line in lines]
        self._title = _words(title)
        self._extracted = _extracted(tree)
        self._is_label = [
            _is_label(text) or _is_advert(line, text) for line, text in zip(lines, self.folded, strict=True)
        ]
        self._prose = [self._prose_length(n) for n in range(len(lines))]
        self._anchor = self._find_headline(None)
        if self._anchor is not None:
            self._prose[self._anchor] = 0
        self._is_aside = self._find_asides()
        self._prose = [0 if aside else length for aside, length in zip(self._is_aside, self._prose, strict=True)]

    @cached_property
    def headline(self) -> int | None:
        """The number of the headline's line."""
        return self._find_headline(next((n for n in self._span if self._prose[n]), None))

    @cached_property
    def body(self) -> list[int]:
        """The numbers of the article's lines."""
        span = [n for n in self._span if self.headline is None or n > self.headline]
        kept = [n for n in self._before_the_end(span) if not self._is_furniture(n)]
        prose = [n for n in kept if self._prose[n]]
        if len(prose) > 1 and (abstract := zh.ABSTRACT.match(self.folded[prose[0]])):
            opening = self.folded[prose[0]][abstract.end() :][:15]
            prose = prose[any(opening in self.folded[n] for n in prose[1:]) :]
        if not prose:
            return []
        # Subheads, tables and signatures next to the first and last sentences belong to the article.
        holders, names = {_holder(self.lines[n]) for n in prose}, {"", *(self.lines[n].box.names for n in prose)}
        usable = {
            n
            for n in kept
            if (box := self.lines[n].box).tag == "tr" or (_holder(self.lines[n]) in holders and box.names in names)
            if not _is_stamp(self.folded[n])
        }
        first, last = prose[0], prose[-1]
        while first - 1 in usable and not self._prose[first - 1] and not zh.SHOWN_DATE.search(self.folded[first - 1]):
            first -= 1
        while last + 1 in usable:
            last += 1
        headline = None if self.headline is None else _words(self.lines[self.headline].text)
        return [n for n in kept if first <= n <= last and (_words(self.lines[n].text) != headline or len(prose) == 1)]

    def text(self) -> str:
        ends = ((zh.TRAILING_CREDIT.search(self.folded[n]), self.lines[n].text) for n in self.body)
        return "\n".join(filter(None, (text[: credit.start()] if credit else text for credit, text in ends)))

    def _prose_length(self, n: int) -> int:
        line = self.lines[n]
        is_prose = (
            zh.PROSE.search(line.text)
            and not self._is_label[n]
            and not _is_link(line)
            and not _is_stamp(self.folded[n])
        )
        return round(len(line.text) * (1 - line.linked)) if is_prose else 0

    def _is_furniture(self, n: int) -> bool:
        return self._is_aside[n] or self._is_label[n] or _is_link(self.lines[n])

    def _is_extracted(self, n: int) -> bool:
        words = _words(self.lines[n].text)
        return any(words[start : start + 8] in self._extracted for start in range(0, min(len(words), 40), 8))

    def _find_headline(self, first_sentence: int | None) -> int | None:
        """The line that is most like a headline: part of the title, a heading, and just above the article."""

        def score(n: int) -> tuple[float, int]:
            line, words = self.lines[n], _words(self.lines[n].text)
            tags = [box.tag for box in line.box.ancestry() if box.end - box.start <= 2]
            heading = 2 if "h1" in tags else 1 if {"h2", "h3"} & {*tags} or _TITLE_NAME.search(line.box.names) else 0
            in_title = 0.0 if words not in self._title else 2.5 if 3 * len(words) > len(self._title) else 1.2
            near = 0.0 if first_sentence is None else 1.5 if first_sentence - n <= 15 else -0.5
            is_last = first_sentence is None and before[n] > 0.9 * before[-1]
            return heading + in_title + near - 2 * is_last - 1.5 * _is_link(line) - 2 * self._is_label[n], len(words)

        before = [0, *accumulate(self._prose)]
        end = len(self.lines) if first_sentence is None else first_sentence + 1
        candidates = [
            n
            for n in range(end)
            if len(self.lines[n].text) <= _LONGEST_HEADLINE
            and len(words := _words(self.lines[n].text)) > 3
            and (words in self._title or (n != first_sentence and zh.FULL_STOP not in self.lines[n].text))
        ]
        best = max(candidates, key=score, default=None)
        return best if best is not None and score(best)[0] >= 2 else None

    def _find_asides(self) -> list[bool]:
        """The lines within menus, comments, related news and hidden elements.

        Names mislead, as in `has-sidebar`, so an element with the first sentence, or most of the prose, is none.
        """
        before = [0, *accumulate(self._prose)]
        sentences = (n for n, length in enumerate(self._prose) if length > 8 and _is_sentence(self.lines[n]))
        anchor = self._anchor
        first = None if anchor is None else next((n for n in sentences if n > anchor), None)
        verdicts: dict[Box, bool] = {}

        def is_aside(box: Box) -> bool:
            if box not in verdicts:
                prose = before[box.end] - before[box.start]
                named = _FURNITURE_TAG.fullmatch(box.tag) or _FURNITURE_NAME.search(box.names) or box.hidden
                holds_first = first is not None and box.start <= first < box.end and prose >= min(100, before[-1] / 3)
                holds_most = prose > before[-1] / 2 and (first is None or not _COMMENTS_NAME.search(box.names))
                # The rest of an article is often hidden behind a button, right after its beginning.
                is_folded = box.hidden and prose > 100 and self._is_after_prose(box)
                verdicts[box] = bool(named) and not (holds_first or holds_most or is_folded)
            return verdicts[box]

        return [any(map(is_aside, line.box.ancestry())) for line in self.lines]

    def _is_after_prose(self, box: Box) -> bool:
        return any(self._prose[n] and _holder(self.lines[n]) is box.parent for n in range(box.start)[-2:])

    @cached_property
    def _core(self) -> Box | None:
        """The element with the most prose directly in it, the fewest links, and the least distance to the headline."""
        scores: Counter[Box] = Counter()
        for n, length in enumerate(self._prose):
            if not length:
                continue
            weight = length if self._is_extracted(n) else length // 2
            if self._anchor is not None and n < self._anchor:
                weight //= 4
            boxes = list(self.lines[n].box.ancestry())
            holders = [box for box in boxes if box.end - box.start > 1]
            # An article may be a single line, in an element of its own.
            own = [box for box in boxes if box.end - box.start == 1 and box.tag != "p"][-1:]
            for box, share in [*zip(own, [1], strict=False), *zip(holders, [1, 2], strict=False)]:
                scores[box] += weight // share
        links = [
            0,
            *accumulate(_is_link(line) and not aside for line, aside in zip(self.lines, self._is_aside, strict=True)),
        ]

        def score(box: Box) -> tuple[float, int]:
            linked = (links[box.end] - links[box.start]) / (box.end - box.start)
            distance = 0 if self._anchor is None else max(box.start - self._anchor, 0)
            return scores[box] * (1 - linked / 2) / (1 + distance / 40), box.start - box.end

        return max(scores, key=score, default=None)

    @cached_property
    def _span(self) -> range:
        """The core, and as much on either side as trafilatura takes for article or is built like the core."""
        if not (core := self._core):
            return range(0)
        # Editors' tools nest an article's parts many levels deep, within an element that says what it is.
        around = takewhile(lambda box: self._anchor is not None and box.start > self._anchor, core.ancestry())
        core = next((box for box in around if _ARTICLE_NAME.search(box.names)), core)
        floor = self._anchor if self._anchor is not None and self._anchor < core.start else -1
        start = self._reach(core, range(core.start - 1, floor, -1))
        end = self._reach(core, range(core.end, len(self.lines)))
        return range(core.start if start is None else start, core.end if end is None else end + 1)

    def _reach(self, core: Box, numbers: range) -> int | None:
        """The furthest of the lines that is worth what lies on the way to it."""
        best, total, furthest = 0, 0, None
        for n in numbers:
            if zh.END_OF_ARTICLE.fullmatch(self.folded[n]) or total < best - 10 * _LINK_COST:
                break
            alike = core.names and any(box.names == core.names for box in self.lines[n].box.ancestry())
            if self._prose[n] and _is_sentence(self.lines[n]) and (alike or self._is_extracted(n)):
                total += self._prose[n]
            else:
                total -= _LINK_COST if self._is_furniture(n) else _LINE_COST
            if total > best:
                best, furthest = total, n
        return furthest

    def _before_the_end(self, span: list[int]) -> list[int]:
        """Without what follows a heading such as "related news", or the credits that close the article."""
        whole, seen = sum(self._prose[n] for n in span), 0
        for index, n in enumerate(span):
            text = self.folded[n]
            if seen and zh.END_OF_ARTICLE.fullmatch(text):
                # Links to other articles may also stand between two paragraphs.
                links_follow = n + 1 < len(self.lines) and _is_link(self.lines[n + 1])
                if not links_follow or seen > 0.7 * whole:
                    return span[:index]
            is_closing = self._is_label[n] and (zh.CLOSING_CREDIT.match(text) or zh.DISCLAIMER.search(text))
            if is_closing and seen > 0.7 * whole:
                return span[:index]
            seen += self._prose[n]
        return span


def _holder(line: Line) -> Box:
    """The innermost element that holds more than this line."""
    return next((box for box in line.box.ancestry() if box.end - box.start > 1), line.box)


def _is_sentence(line: Line) -> bool:
    return zh.FULL_STOP in line.text or line.text.endswith(".")


def _is_stamp(folded: str) -> bool:
    """Whether a line gives a date with its hour, as a byline does."""
    if len(folded) > _LONGEST_LABEL or zh.FULL_STOP in folded:
        return False
    return any(date["year"] and date["clock"] and ":" in date["clock"] for date in zh.SHOWN_DATE.finditer(folded))


def _is_link(line: Line) -> bool:
    return line.linked > (0.95 if zh.FULL_STOP in line.text else 0.7)


def _is_advert(line: Line, folded: str) -> bool:
    """Whether a line urges the reader to follow its link, and states nothing."""
    is_slogan = len(folded) <= _LONGEST_LABEL and zh.FULL_STOP not in folded
    return bool(line.linked and is_slogan and zh.INVITATION.search(folded))


def _is_label(folded: str) -> bool:
    """Whether a line is the site's own words: a credit, a button, a byline, an advertisement or a disclaimer."""
    if len(folded) > _LONGEST_DISCLAIMER:
        return False
    if zh.DISCLAIMER.search(folded):
        return True
    if len(folded) > _LONGEST_LABEL:
        return False
    if (
        zh.PROMOTION.search(folded) and (len(folded) < 60 or zh.FULL_STOP not in folded[:-1])
    ) or zh.END_OF_ARTICLE.fullmatch(folded):
        return True
    if zh.FULL_STOP in folded.rstrip(zh.FULL_STOP):
        return False
    date = zh.SHOWN_DATE.search(folded)
    is_byline = date and date["year"] and zh.BYLINE_WORD.search(folded) and not zh.PROSE.search(folded)
    return bool(is_byline or zh.CREDIT.search(folded) or zh.CONTROL.search(folded))


def _extracted(tree: Any) -> set[str]:
    """Every run of eight characters in what trafilatura takes for the article."""
    with warnings.catch_warnings(action="ignore"):  # On import it warns of a SOCKS library that only it would use.
        from trafilatura import extract
        from trafilatura.settings import Extractor

    tree = deepcopy(tree)
    for element in tree.xpath("//*[@style]"):  # It drops whatever has a border.
        del element.attrib["style"]
    settings = Extractor(precision=True, comments=False)
    settings.min_extracted_size = _SHORT_ARTICLE
    try:
        words = _words(extract(tree, options=settings) or "")
    except RecursionError:
        raise LimitError("the page is nested deeper than the limit of what can be read") from None
    return {words[start : start + 8] for start in range(len(words))}


def _words(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)
