"""An article's page: its text without the site around it, its headline, its date and its publisher."""

import html
import re
from collections.abc import Iterator
from typing import Any

from tkg.errors import InputError
from tkg.sources.content import Content
from tkg.sources.decoding import with_marks_replaced
from tkg.sources.items import Item, check_legible
from tkg.sources.limits import LARGEST_PAGE
from tkg.sources.markup import lines_of, paragraphs
from tkg.sources.options import SourceOptions
from tkg.zh.publishing import CHARACTER, OUTLET, is_notice

# Stands for a bad byte in the tree. Pages often have one in a menu, where it does no harm.
_BAD_BYTE = "\ufdd0"
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# Emoji that the publisher's own system lost, and an icon font's glyph before a line. A private-use character within a
# sentence may be part of a name.
_PICTOGRAM = re.compile(r"\ufffd|^[\ue000-\uf8ff]+(?!\S)", re.MULTILINE)
_TEXTAREA = re.compile(r"<textarea\b([^<>]*)>(.*?)(?:</textarea>|\Z)", re.IGNORECASE | re.DOTALL)
_NAME_SEPARATOR = re.compile(r"\s*(?:[_|｜丨—–·]+|-+(?![a-z\d])|(?<![a-z\d])-+|::)\s*", re.IGNORECASE)
_SITE_METAS = ("og:site_name", "sitename", "application-name", "publisher")
_LINKED_DATA_PUBLISHER = re.compile(r'"publisher"\s*:\s*\{[^{}]{0,300}?"name"\s*:\s*"([^"\\]+)"')
_WECHAT_ACCOUNT = "normalize-space(//*[@id='js_name'] | //*[@class='profile_nickname'])"


def read_page(content: Content, options: SourceOptions) -> Iterator[Item]:
    yield Item(None, article(content), origin="page")


def article(content: Content) -> dict[str, Any]:
    from lxml import etree
    from lxml.html import HTMLParser, document_fromstring

    from tkg.sources.page_dates import published_on
    from tkg.sources.page_text import PageText
    from tkg.zh.script import fold

    source = _NOT_XML.sub("", with_marks_replaced(content.text(LARGEST_PAGE, "the page"), _BAD_BYTE))
    source = _TEXTAREA.sub(_unwrapped, source)
    lines = lines_of(source)
    try:
        tree = document_fromstring(source.encode(), HTMLParser(encoding="utf-8", huge_tree=True))
    except etree.ParserError:
        raise InputError("the page is empty") from None
    metas = {
        (meta.get("property") or meta.get("name") or meta.get("itemprop") or "").replace(" ", "").lower(): value
        for meta in reversed(tree.xpath("//meta[@content]"))
        if (value := meta.get("content").strip())
    }
    full_title = " ".join(paragraphs(tree.findtext(".//title") or "").split("\n"))
    own_title = paragraphs(metas.get("og:title") or metas.get("articletitle") or "")
    page = PageText(tree, lines, own_title if own_title not in full_title else full_title)
    text = page.text()
    if page.headline is None:
        title = max(_NAME_SEPARATOR.split(own_title or full_title), key=len)
    else:
        title = lines[page.headline].text
    if _BAD_BYTE in title + text or (_BAD_BYTE in source and not text):
        raise content.undecodable()
    if not text:
        raise InputError("no article was found on the page")
    check_legible(text)
    if is_notice(fold(text)):
        raise InputError(f"the page holds a notice in place of an article: {text[:40]}")
    url = content.requested or _own_address(tree, metas)
    return {
        "published": published_on(page, tree, metas, source, content.address or url or ""),
        "title": title,
        "url": url,
        "publisher": _publisher(tree, metas, source, full_title.replace(title, "") if title in full_title else ""),
        "text": paragraphs(_PICTOGRAM.sub("", text)),
    }


def outlet_in(title: str) -> str | None:
    """The publisher's name in a title that also names a section: 海湾日报 in 社会_海湾日报."""
    from tkg.zh.script import fold

    return next((name for name in reversed(_NAME_SEPARATOR.split(title)) if OUTLET.search(fold(name))), None)


def _unwrapped(textarea: re.Match[str]) -> str:
    """Some sites keep the article's markup in a text area, for a script to show."""
    markup = html.unescape(textarea[2])
    return f"<div>{markup}</div>" if "content" in textarea[1] and "</p>" in markup else textarea[0]


def _own_address(tree: Any, metas: dict[str, str]) -> str | None:
    addresses = [*tree.xpath("//link[@rel='canonical']/@href"), metas.get("og:url", "")]
    # Some sites give their home page as the address of every article.
    return next((str(each).strip() for each in addresses if re.match(r"\s*https?://[^/]+/(?!index\.)\S", each)), None)


def _publisher(tree: Any, metas: dict[str, str], source: str, title_rest: str) -> str | None:
    declared = [
        str(tree.xpath(_WECHAT_ACCOUNT)),
        *(metas.get(name) for name in _SITE_METAS),
        *_LINKED_DATA_PUBLISHER.findall(source),
    ]
    # A site may declare its English name, and have the Chinese one in its title.
    names = [
        name.strip() for name in (*declared, outlet_in(title_rest), *_NAME_SEPARATOR.split(title_rest)[::-1]) if name
    ]
    name = next(filter(CHARACTER.search, names), None) or next(filter(None, names), None)
    return name and (outlet_in(name) or name)
