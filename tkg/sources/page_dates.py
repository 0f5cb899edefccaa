"""When a page was published. Most dates on a page are not that: they belong to other articles, comments or today."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from typing import Any

from tkg.errors import InputError
from tkg.sources.dates import parse_published
from tkg.sources.page_text import PageText
from tkg.zh import publishing as zh

_PUBLISHED_METAS = (
    "article:published_time", "og:published_time", "datepublished", "pubdate", "publishdate", "publish_date",
    "publishtime", "publish_time", "pubtime", "firstpublishedtime", "og:release_date", "og:time", "apub:time",
    "bytedance:published_time", "weibo:article:create_at", "dc.date.issued", "dcterms.issued",
)  # fmt: skip
_UPDATED_METAS = ("dateupdate", "article:modified_time", "datemodified", "og:updated_time")
_LINKED_DATA_DATE = re.compile(r'"(?:datePublished|pubDate)"\s*:\s*"([^"]+)"')
# `ct` is WeChat's name for it.
_SCRIPT_DATE = re.compile(
    r"""(?:\bvar ct|\b(?:pub(?:lish(?:ed)?)?|(?:ori_?)?create|release|news|post)_?(?:time|date|at))\\?["']?\s*[:=]\s*"""
    r"""(?:\w+\()?\\?["']?(1\d{9}(?:\d{3})?\b|20\d\d[-/]\d\d?[-/]\d\d?(?:[ T][\d:.]+(?:Z|\+[\d:]+)?)?)""",
    re.IGNORECASE,
)
_TIME_ELEMENTS = (
    "//*[@itemprop='datePublished' or @pubdate]/@datetime | //*[@itemprop='datePublished']/@content"
    " | (//h1/following-sibling::*[position() < 3] | //article[not(preceding::h1)])/descendant-or-self::time/@datetime"
    " | //textarea[contains(@class, 'time')]/text()"
)
_ADDRESS_DATE = re.compile(r"[/_-]t?(20\d\d)[-/]?([01]\d)[-/]?([0-3]\d)(?:[/_.a-zA-Z-]|\d{4,6}(?!\d))")
_HYPHEN_BEFORE_CLOCK = re.compile(r"(?<=\d{4}-\d\d-\d\d)-(?=\d\d:\d\d)")
_BYLINE_LINES = 25
_LONGEST_BYLINE = 160
_REPUBLIC_ERA = 1911


@dataclass(frozen=True, slots=True)
class _Shown:
    """A date that the page shows outside its article."""

    year: int | None
    month: int
    day: int
    clock: str
    line: int
    labelled: bool
    updated: bool

    def written(self, year: int | None = None) -> str:
        return f"{self.year or year}/{self.month}/{self.day} {self.clock}".strip()


def published_on(page: PageText, tree: Any, metas: dict[str, str], source: str, address: str) -> str | None:
    """The date as written, in a form that `parse_published` reads."""
    start, end = page.body[0], page.body[-1] + 1
    headline = page.headline if page.headline is not None and start - page.headline < 3 * _BYLINE_LINES else None
    byline = range(start)[-8:][::-1] if headline is None else range(headline, start)[:_BYLINE_LINES]
    above = range(0) if headline is None else range(headline)[-4:][::-1]
    below = range(end, len(page.lines))[:12]
    in_byline, around = _shown_in(page, byline), _shown_in(page, [*above, *below])

    linked_data = "".join(tree.xpath("//script[@type='application/ld+json']/text()"))
    declared = _readable([*(metas.get(name) for name in _PUBLISHED_METAS), *_LINKED_DATA_DATE.findall(linked_data)])
    marked = _readable([*tree.xpath(_TIME_ELEMENTS)[:1], *_SCRIPT_DATE.findall(source)[:20]])
    in_address = _readable("-".join(day) for day in _ADDRESS_DATE.findall(address))
    updated = _readable(metas.get(name) for name in _UPDATED_METAS)

    def whole(dates: Iterable[_Shown]) -> list[str]:
        return _readable(_with_year(each, [*declared, *marked, *in_address, *updated], source) for each in dates)

    stamps = whole(each for each in in_byline if (each.clock or each.labelled) and not each.updated)
    dateline = zh.DATELINE.search(page.folded[start][:40])
    candidates = [
        *stamps,
        *declared,
        *whole(each for each in in_byline if not each.updated),
        *whole(each for each in around if each.labelled and not each.updated),
        *marked,
        *whole(each for each in around if zh.BYLINE_WORD.search(page.folded[each.line]) and not each.updated),
        *whole(each for each in _shown_in(page, range(end)) if each.labelled and each.year and not each.updated),
        *in_address,
        *whole(each for each in around if each.clock and each.line in (*above, *below[:3]) and not each.updated),
        *whole(in_byline),
        *updated,
        *whole(
            [_Shown(None, int(dateline["month"]), int(dateline["day"]), "", start, False, False)] if dateline else []
        ),
    ]
    if not candidates:
        return _by_htmldate(tree, [page.lines[n].text for n in byline if n != headline and not page.lines[n].linked])
    # A page often gives only the day in one place, and the hour in another.
    day = parse_published(candidates[0]).removesuffix("T00:00")
    return next((each for each in candidates if parse_published(each).startswith(f"{day}T")), candidates[0])


def _shown_in(page: PageText, numbers: Iterable[int]) -> list[_Shown]:
    return [date for n in numbers if n != page.headline for date in _shown_on(page, n)]


def _shown_on(page: PageText, n: int) -> Iterator[_Shown]:
    text = page.folded[n]
    if len(text) > _LONGEST_BYLINE or zh.FULL_STOP in text:
        return
    # A day, a month and a year may be set one under the other, and a label above its date.
    if re.fullmatch(r"20\d\d", text):
        text = " ".join(page.folded[n : n + 3])
    for found in zh.SHOWN_DATE.finditer(text):
        before = text[: found.start()] or page.folded[n - 1][-8:]
        labelled = bool(zh.PUBLISHED_LABEL.search(before))
        # Among the words of a link or a headline, a bare day is that of other news.
        is_bare = not labelled and not found["clock"] and not zh.BYLINE_WORD.search(text)
        words = len(text) - len(found[0])
        if zh.OTHER_LABEL.search(before) or (is_bare and words > (3 if page.lines[n].linked > 0.5 else 24)):
            continue
        if not labelled and page.lines[n].linked > 0.4 and page.lines[n].box.tag == "li" and words > 8:
            continue
        year = int(found["year"] or 0)
        year += 0 if year > 1000 or not found["year"] else _REPUBLIC_ERA if year >= 100 else 2000
        updated = bool(zh.UPDATED_LABEL.search(before))
        yield _Shown(year or None, int(found["month"]), int(found["day"]), found["clock"] or "", n, labelled, updated)


def _with_year(shown: _Shown, known: list[str], source: str) -> str | None:
    """A date with no year takes that of the same day in the page's metadata, its scripts or its images' paths."""
    if shown.year:
        return shown.written()
    day = f"(20\\d\\d)[-/]?{shown.month:02}[-/]?{shown.day:02}"
    found = re.search(day, " ".join(map(parse_published, known))) or re.search(rf"(?<!\d){day}", source)
    return shown.written(int(found[1])) if found else None


def _by_htmldate(tree: Any, byline: list[str]) -> str | None:
    """htmldate knows many more kinds of metadata, and dates in English. It sees only those and the byline."""
    from htmldate import find_date
    from lxml.html import tostring

    head = "".join(tostring(each, encoding="unicode", with_tail=False) for each in tree.xpath("//meta[@content]"))
    body = "".join(f'<p class="date">{escape(line)}</p>' for line in byline if not zh.CHARACTER.search(line))
    found = find_date(f"<html><head>{head}</head><body>{body}</body></html>", False, original_date=True)
    return next(iter(_readable([found])), None)


def _readable(dates: Iterable[str | None]) -> list[str]:
    readable = []
    for written in (_HYPHEN_BEFORE_CLOCK.sub(" ", date) for date in dates if date):
        with suppress(InputError):
            parse_published(written)
            readable.append(str(written).strip())
    return readable
