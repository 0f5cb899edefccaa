"""An article's page: its text without the site around it, its headline and its date."""

import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import takewhile
from typing import Any

from tkg.errors import InputError, LimitError
from tkg.sources.content import Content
from tkg.sources.dates import parse_published
from tkg.sources.decoding import with_marks_replaced
from tkg.sources.items import Item, check_legible
from tkg.sources.limits import LARGEST_PAGE
from tkg.sources.markup import BLOCK_TAG, paragraphs, without_markup
from tkg.sources.options import SourceOptions

# Stands for a bad byte in the tree. Pages often have one in a menu, where it does no harm.
_BAD_BYTE = "\ufdd0"
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SITE_PARTS = "//nav | //aside | //footer | //a[starts-with(., '返回') and contains(., '首页')]"
_TIME_BESIDE_HEADLINE = (
    "(//h1/following-sibling::*[position() < 3] | //article[not(preceding::h1)])/descendant-or-self::time/@datetime"
)
_DATE_METAS = (
    "article:published_time", "og:published_time", "datepublished", "pubdate", "publishdate", "publish_date",
    "publishtime", "publish_time", "pubtime", "firstpublishedtime", "og:release_date", "og:time", "apub:time",
    "bytedance:published_time", "dc.date.issued", "dcterms.issued",
)  # fmt: skip
_LINKED_DATA_DATE = re.compile(r'"(?:datePublished|pubDate)"\s*:\s*"([^"]+)"')
_SHOWN_DATE = re.compile(
    r"(?<!\d)(?:19|20)\d\d ?[-/.年 ] ?\d\d? ?[-/.月 ] ?\d\d? ?日?"
    r"(?: ?(?:星期|[周週])[一二三四五六日天])?"
    r"(?P<clock>[ ,，]{0,2}(?:[上下]午 ?)?\d\d?(?:[:：]\d\d(?::\d\d)?|[时時]\d\d?分)(?: ?[AP]M\b)?)?"
    r"(?!\d|日|[起至前后後电電讯訊摄攝，])"
)
_DATE_LABEL = re.compile(r"(?:[发發][布佈表稿]|刊[发發]|出版)(?:时间|時間|日期|于|於)\W{0,3}$")
_UPDATE_LABEL = re.compile(r"(?:更新|修改|成文|今天是)(?:时间|時間|日期|于|於)?\W{0,3}$")
_ADDRESS_DATE = re.compile(r"/t?(20\d\d)[-/]?([01]\d)[-/]?([0-3]\d)[/_]")
_PROSE = re.compile(r"[。！？]|[.!?]$|，.{10}")
_AFTER_ARTICLE = re.compile(
    r"\W*(?:相[关關]|推[荐薦]|[热熱][门門]|延伸|[网網]友|新[闻聞]|最新|全部)"
    r"(?:新[闻聞]|[阅閱][读讀]|文章|[报報]道|推[荐薦]|[评評][论論])\W*"
)
_CREDIT = re.compile(
    r"^\W*(?:[责責]任?[编編][辑輯]?|[编編][辑輯]|校[对對]|[审審]核|[来來]源|作者|(?:本文)?原[标標][题題]|分享到?|字[号號体體])\s*(?:[:：|｜/]|\W*$)"
    r"|[扫掃][描一].{0,6}二[维維][码碼]|版[权權]所有|[举舉][报報](?:[电電][话話]|[邮郵]箱)[:：]|^Copyright|^返回.{0,4}[顶頂列]"
    r"|回[复覆]【|[点點][击擊]?【在看】|[点點][击擊]菜[单單]"
)
_DATELINE = re.compile(r"(?:发布时间\W{1,2})?[\d\-/.年月日]{8,11} ?\d\d?:\d\d(?::\d\d)?\s*(?:$|[来來]源)")
_DISCLAIMER = re.compile(r"(?:本文|[声聲]明[:：]).*不代表.{0,20}[观觀][点點]")
_LONGEST_BYLINE = 120
# Below this many characters trafilatura adds text from all over the page. Its own figure suits alphabets.
_SHORT_ARTICLE = 60


def read_page(content: Content, options: SourceOptions) -> Iterator[Item]:
    yield Item(None, article(content), origin="page")


def article(content: Content) -> dict[str, Any]:
    from lxml import etree, html

    source = _NOT_XML.sub("", with_marks_replaced(content.text(LARGEST_PAGE, "the page"), _BAD_BYTE))
    lines = without_markup(source).split("\n")
    try:
        tree = html.document_fromstring(source.encode(), html.HTMLParser(encoding="utf-8", huge_tree=True))
    except etree.ParserError:
        raise InputError("the page is empty") from None
    metas = {
        (meta.get("property") or meta.get("name") or meta.get("itemprop") or "").strip().lower(): meta.get("content")
        for meta in reversed(tree.xpath("//meta[@content]"))
    }
    title = _headline(tree, metas, lines)
    url = content.requested or _own_address(tree, metas)
    declared = _first_readable(_declared_dates(tree, metas))
    marked = _first_readable(tree.xpath(_TIME_BESIDE_HEADLINE)[:1])
    body = _body(tree, title)
    if _BAD_BYTE in "".join([title, *body]) or (_BAD_BYTE in source and not body):
        raise content.undecodable()
    if not body:
        raise InputError("no article was found on the page")
    shown = _shown_date(lines, title, body)
    in_address = _first_readable("-".join(day) for day in _ADDRESS_DATE.findall(content.address or url or ""))
    # A page often declares only the day, and shows the hour.
    if declared and shown and parse_published(shown).startswith(parse_published(declared).removesuffix("T00:00")):
        declared = shown
    return {
        "published": declared or shown or marked or in_address,
        "title": title,
        "url": url,
        "publisher": None,
        "text": "\n".join(body),
    }


def _body(tree: Any, title: str) -> list[str]:
    for part in tree.xpath(_SITE_PARTS):
        part.drop_tree()
    # Old sites lay out the page with tables, whose cells trafilatura would each put on one line.
    for table in tree.xpath("//table[contains(., '。')]"):
        for part in [table, *table.xpath("tbody | tr | tr/td | tbody/tr | tbody/tr/td")]:
            part.tag = "div"
    for block in tree.xpath("//div | //section | //article | //body"):
        _wrap_loose_text(block)
    # On a one-line news flash, the thorough way prefers the byline to the news.
    return _extract(tree, title, fast=False) or _extract(tree, title, fast=True)


def _extract(tree: Any, title: str, fast: bool) -> list[str]:
    with warnings.catch_warnings(action="ignore"):  # On import it warns of a SOCKS library that only it would use.
        from trafilatura import extract
        from trafilatura.settings import Extractor

    settings = Extractor(precision=True, comments=False, fast=fast)
    settings.min_extracted_size = _SHORT_ARTICLE
    try:
        text = extract(tree, options=settings)
    except RecursionError:
        raise LimitError("the page is nested deeper than the limit of what can be read") from None
    check_legible(text or "")
    # A few replacement characters stand for emoji that the publisher's own system lost.
    lines = [line for line in paragraphs((text or "").replace("\ufffd", "")).split("\n") if not _is_credit(line)]
    first = next((n for n, line in enumerate(lines) if _PROSE.search(line) and line != title), None)
    if first is None:
        return []
    # A byline's date would be taken for a date of the story.
    opening = [line for line in lines[:first] if line != title and not _SHOWN_DATE.search(line)]
    return opening + list(takewhile(lambda line: not _AFTER_ARTICLE.fullmatch(line), lines[first:]))


def _wrap_loose_text(block: Any) -> None:
    """Give a `p` to sentences that stand in none: trafilatura drops them with the picture or gap that they follow."""
    runs: list[tuple[Any, list[Any]]] = [(None, [])]
    for child in block:
        if any(each.tag == "img" or BLOCK_TAG.fullmatch(each.tag) for each in child.iter("*")):
            runs.append((child, []))
        else:
            runs[-1][1].append(child)
    for before, inline in runs:
        start = block.text if before is None else before.tail
        within = (each.text_content() for each in inline if each.tag in ("span", "font", "strong", "b", "em"))
        if not re.search("[。！？；]", "".join([start or "", *within, *(each.tail or "" for each in inline)])):
            continue
        paragraph = block.makeelement("p")
        paragraph.text = start
        paragraph.extend(inline)
        if before is None:
            block.text = None
            block.insert(0, paragraph)
        else:
            before.tail = None
            before.addnext(paragraph)


def _is_credit(line: str) -> bool:
    if len(line) > _LONGEST_BYLINE:
        return False
    return bool(_DISCLAIMER.search(line) or ("。" not in line and (_CREDIT.search(line) or _DATELINE.match(line))))


def _headline(tree: Any, metas: dict[str, str], lines: list[str]) -> str:
    """The `title` element holds the headline and then the site's name; the page shows the headline alone."""
    full = paragraphs(metas.get("og:title") or metas.get("articletitle") or tree.findtext(".//title") or "")
    headings = [" ".join(paragraphs(heading.text_content()).split("\n")) for heading in tree.xpath("//h1")]
    within = [line for line in lines if len(line) > 3 and full.startswith(line)]
    within += [heading for heading in headings if heading and heading in full]
    return max(within, key=len, default="") or max(headings, key=len, default="") or re.split(r"_|--| [-|] ", full)[0]


def _own_address(tree: Any, metas: dict[str, str]) -> str | None:
    addresses = [*tree.xpath("//link[@rel='canonical']/@href"), metas.get("og:url", "")]
    # Some sites give their home page as the address of every article.
    return next((str(each).strip() for each in addresses if re.match(r"\s*https?://[^/]+/(?!index\.)\S", each)), None)


def _declared_dates(tree: Any, metas: dict[str, str]) -> Iterator[str]:
    yield from (metas[name] for name in _DATE_METAS if name in metas)
    for script in tree.xpath("//script[@type='application/ld+json']/text()"):
        yield from _LINKED_DATA_DATE.findall(script)
    yield from tree.xpath("//*[@itemprop='datePublished' or @pubdate]/@datetime")


def _shown_date(lines: list[str], title: str, body: list[str]) -> str | None:
    """The date in the byline. Other dates on a page are those of other articles, of comments, or today's."""
    openings = {line[:12] for line in body if _PROSE.search(line)}
    in_body = [n for n, line in enumerate(lines) if line[:12] in openings and line != title] or [0]
    start, end = in_body[0], in_body[-1] + 1
    headline = max((n for n in range(start) if lines[n] == title), default=None)
    byline = lines[max(start - 6, 0) : start][::-1] if headline is None else lines[headline + 1 : start][:20]
    nearby = lines[max((headline or 0) - 2, 0) : headline or 0][::-1] + lines[end : end + 3]
    found = [
        *(date for date in _dates_in(byline) if date["clock"] or _DATE_LABEL.search(date.string[: date.start()])),
        *_dates_in(byline),
        *(date for date in _dates_in(lines[: end + 5]) if _DATE_LABEL.search(date.string[: date.start()])),
        *(date for date in _dates_in(nearby) if re.search("[来來]源|作者|[记記]者", date.string)),
    ]
    return _first_readable(date[0] for date in found)


def _dates_in(lines: list[str]) -> Iterator[re.Match[str]]:
    for line in lines:
        if len(line) <= _LONGEST_BYLINE and "。" not in line:
            yield from (date for date in _SHOWN_DATE.finditer(line) if not _UPDATE_LABEL.search(line[: date.start()]))


def _first_readable(dates: Iterable[str]) -> str | None:
    for written in dates:
        with suppress(InputError):
            parse_published(written)
            return str(written)
    return None
