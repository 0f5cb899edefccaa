"""The articles behind a feed's summaries."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tkg.errors import InputError
from tkg.sources.addresses import Request, ahead, found_address, is_web_address, shown
from tkg.sources.content import Content
from tkg.sources.feeds import Listed
from tkg.sources.fetching import Fetcher, TemporaryError
from tkg.sources.files import local_path
from tkg.sources.formats import format_of
from tkg.sources.identity import tells_of
from tkg.sources.items import Item, Reject, printable
from tkg.sources.limits import LONGEST_DOCUMENT
from tkg.sources.options import SourceOptions
from tkg.sources.pages import article

log = logging.getLogger(__name__)

_AT_ONCE = 4
_LONGEST_NOTICE = 200


class Articles:
    """Follows the links of one feed. An item whose article is out of reach stays a summary."""

    def __init__(self, feed: Content, options: SourceOptions, fetcher: Fetcher, followed_before: set[int]) -> None:
        self._feed, self._options, self._fetcher = feed, options, fetcher
        self._followed_before = followed_before
        self.followed: set[int] = set()
        self.to_try_again = False

    def add_to(self, items: Iterable[Item | Listed | Reject]) -> Iterator[Item | Listed | Reject]:
        """Leaves out the items that were followed before and have not changed."""
        for item in ahead(items, _AT_ONCE, self._prefetch):
            if not isinstance(item, Item) or item.extent != "summary" or not _link(item):
                yield item
            elif _key(item) in self._followed_before:
                self.followed.add(_key(item))
            else:
                yield self._with_article(item)

    def _prefetch(self, item: Item | Listed | Reject) -> None:
        if (
            isinstance(item, Item)
            and item.extent == "summary"
            and _link(item)
            and _key(item) not in self._followed_before
        ):
            with suppress(InputError):
                if is_web_address(address := self._address(item)):
                    self._fetcher.start(Request(address, trusted=False))

    def _address(self, item: Item) -> str:
        return found_address(_link(item), self._feed.name, self._options.allow_private)

    def _with_article(self, item: Item) -> Item:
        try:
            page = self._article(self._address(item))
            _check_subject(page, item)
        except TimeoutError:
            self.to_try_again = True
            return replace(item, extent="stand-in")
        except Exception as error:  # Whatever is wrong with one page, the rest of the feed is read.
            place = f"{self._feed.name}:{item.line}"
            log.warning("%s", printable(f"{place}: kept only the summary of {shown(_link(item))}: {error}"))
            if isinstance(error, TemporaryError):
                self.to_try_again = True
            else:
                self.followed.add(_key(item))
            return replace(item, extent="stand-in")
        self.followed.add(_key(item))
        filled = {field: item.record[field] or page[field] for field in ("published", "title", "publisher")}
        if len(page["text"]) < len(item.record["text"] or ""):
            return replace(item, record={**item.record, **filled})
        return replace(item, record={**item.record, **filled, "text": page["text"]}, extent="full")

    def _article(self, address: str) -> dict[str, Any]:
        if not is_web_address(address):
            if not (path := local_path(address)).is_file():
                raise InputError("no such file")
            with path.open("rb") as file:
                return self._read(Content(address, file))
        download = self._fetcher.result(Request(address, trusted=False))
        assert download, "only a conditional request goes without a body"
        with download.body as body:
            return self._read(Content(address, body, charset=download.charset, address=download.address))

    def _read(self, page: Content) -> dict[str, Any]:
        if format_of(page, self._options) not in ("html", "text"):
            raise InputError("the link leads to no article")
        if "<" in page.opening:
            return article(page)
        text = page.text(LONGEST_DOCUMENT, "the text")
        page.check_decoded(text)
        return {"published": None, "title": None, "publisher": None, "text": text.strip()}


def _check_subject(page: dict[str, Any], item: Item) -> None:
    """A site answers for a lost article with a notice or its front page, often under status 200."""
    blurbs = [blurb for blurb in (item.record["title"], item.record["text"]) if blurb]
    is_stub = not page["published"] or len(page["text"]) < _LONGEST_NOTICE
    if blurbs and is_stub and not any(tells_of(page["text"], blurb) for blurb in blurbs):
        raise InputError("the page is about something else")


def _link(item: Item) -> str:
    return item.record["url"] if isinstance(item.record["url"], str) else ""


def _key(item: Item) -> int:
    return hash(repr(item.record))
