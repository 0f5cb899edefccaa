"""From paths, addresses and standard input to documents, once or round after round."""

import json
import logging
import sys
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self
from urllib.parse import urlsplit

from tkg.errors import InputError, LimitError
from tkg.records import Document
from tkg.sources.addresses import Request, ahead, found_address, is_web_address, shown, without_secrets
from tkg.sources.content import Content
from tkg.sources.feeds import Listed
from tkg.sources.files import files_in, has_known_suffix, local_path
from tkg.sources.formats import format_of, read_items
from tkg.sources.items import Arrival, Item, Reject, printable, to_arrival
from tkg.sources.limits import DEEPEST_WRAPPING, MOST_FEED_PAGES
from tkg.sources.options import SourceOptions

if TYPE_CHECKING:
    from tkg.sources.fetching import Fetcher

log = logging.getLogger(__name__)

Source = str | PathLike[str]

_FEEDS_AT_ONCE = 16
_WARNINGS_A_SOURCE = 5
_STDIN = "<stdin>"


@dataclass(frozen=True, slots=True)
class _Origin:
    name: str
    trusted: bool = True
    lists: int = 0
    """How many feed lists led to it."""
    page: int = 1
    """Which page of a JSON Feed it is."""

    @property
    def is_listed(self) -> bool:
        return self.lists > 0 or self.page > 1


@dataclass(slots=True)
class _Known:
    """What a source held when it was last read."""

    version: object = None
    conditions: tuple[tuple[bytes, bytes], ...] = ()
    format: str | None = None
    listed: list[Listed] = field(default_factory=list)
    followed: set[int] = field(default_factory=set)
    """The hashes of the items whose articles need no fetching again."""


def read(
    sources: Source | Iterable[Source], options: SourceOptions | None = None, stop: threading.Event | None = None
) -> Iterator[Document | Reject]:
    """The documents of each source in turn; `-` is standard input. What cannot be read comes as a `Reject`."""
    with Poller(sources, options, stop) as poller:
        yield from poller.round()


class Poller:
    """Reads its sources again in every round, leaving out those that have not changed since they were stored.

    A round waits at most `patience` seconds for a server, and leaves a slower answer to a later round.
    """

    def __init__(
        self,
        sources: Source | Iterable[Source],
        options: SourceOptions | None = None,
        stop: threading.Event | None = None,
        patience: float | None = None,
    ) -> None:
        names = [sources] if isinstance(sources, str | PathLike) else sources
        self._origins = [_Origin(name) for name in dict.fromkeys(fspath(name) for name in names)]
        self._options = options or SourceOptions()
        self._stop = stop or threading.Event()
        self._patience = patience
        self._opened_fetcher: Fetcher | None = None
        self._stored: dict[str, _Known] = {}
        self._read: dict[str, _Known] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._opened_fetcher:
            self._opened_fetcher.close()

    def round(self) -> Iterator[Document | Reject]:
        return (each if isinstance(each, Reject) else each.document for each in self.arrivals())

    def arrivals(self) -> Iterator[Arrival | Reject]:
        """A round, with each document's place and origin."""
        self._read = {}
        if self._opened_fetcher:
            self._opened_fetcher.forget_old()
        for result in self._read_all(self._origins):
            yield result
            if self._stop.is_set():
                return

    def stored(self) -> None:
        """Say that all that the last round gave is safe. Until then, each round gives it again."""
        self._stored = dict(self._read)

    @property
    def _fetcher(self) -> "Fetcher":
        from tkg.sources.fetching import Fetcher

        self._opened_fetcher = self._opened_fetcher or Fetcher(self._options, self._stop, self._patience)
        return self._opened_fetcher

    def _read_all(self, origins: Iterable[_Origin]) -> Iterator[Arrival | Reject]:
        for origin in ahead(origins, _FEEDS_AT_ONCE, self._prefetch):
            if self._stop.is_set():
                return
            if origin.name in self._read:
                continue
            self._read[origin.name] = self._stored.get(origin.name, _Known())
            try:
                yield from self._read_address(origin) if is_web_address(origin.name) else self._read_path(origin)
            except Exception as error:  # Even a parser's own fault costs only the source that brought it out.
                yield Reject(_STDIN if origin.name == "-" else shown(origin.name), None, _reason(error))
            yield from self._read_listed(origin)

    def _prefetch(self, origin: _Origin) -> None:
        if is_web_address(origin.name) and origin.name not in self._read:
            self._fetcher.start(self._request(origin))

    def _request(self, origin: _Origin) -> Request:
        return Request(origin.name, origin.trusted, self._stored.get(origin.name, _Known()).conditions)

    def _read_address(self, origin: _Origin) -> Iterator[Arrival | Reject]:
        known = self._read[origin.name]
        try:
            download = self._fetcher.result(self._request(origin))
        except TimeoutError:
            return
        if download is None:
            return
        with download.body as body:
            if download.digest == known.version:
                self._read[origin.name] = replace(known, conditions=download.conditions)
                return
            name, encoding = shown(origin.name), self._options.encoding
            content = Content(name, body, encoding=encoding, charset=download.charset, address=download.address)
            content.requested = without_secrets(origin.name)
            yield from self._read_content(origin, content, _Known(download.digest, download.conditions))

    def _read_path(self, origin: _Origin) -> Iterator[Arrival | Reject]:
        known, encoding = self._read[origin.name], self._options.encoding
        if origin.name == "-":
            if known.version is None:
                stdin: Any = sys.stdin and sys.stdin.buffer
                if stdin is None:
                    raise InputError("standard input is closed")
                self._read["-"] = _Known("read")
                yield from self._read_content(
                    origin, Content(_STDIN, stdin, encoding=encoding, live=True), _Known("read")
                )
            return
        path = local_path(origin.name)
        if path.is_dir():
            yield from self._read_folder(origin, path)
            return
        status = path.stat()
        version = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
        if version != known.version:
            with path.open("rb") as file:
                try:
                    yield from self._read_content(
                        origin, Content(origin.name, file, encoding=encoding), _Known(version)
                    )
                except InputError:
                    self._read[origin.name] = _Known(version)  # It would fail alike until it is changed.
                    raise

    def _read_folder(self, origin: _Origin, folder: Path) -> Iterator[Arrival | Reject]:
        others = []
        for path in files_in(folder):
            if self._stop.is_set():
                return
            if isinstance(path, OSError):
                yield Reject(str(path.filename), None, _reason(path))
            elif self._options.format or has_known_suffix(path):
                yield from self._read_all([replace(origin, name=str(path))])
            else:
                others.append(path.name)
        if others and len(others) != self._read[origin.name].version:
            names = ", ".join(others[:3]) + (f" and {len(others) - 3} more" if len(others) > 3 else "")
            log.warning("%s", printable(f"{origin.name}: passed over as no known kind of file: {names}"))
        self._read[origin.name] = _Known(len(others))

    def _read_content(self, origin: _Origin, content: Content, now: _Known) -> Iterator[Arrival | Reject]:
        """`now` is kept only once all that the source holds has been given."""
        before = self._read[origin.name]
        now.format = (None if origin.is_listed else self._options.format) or format_of(content, self._options)
        if content.address and now.format in ("html", "text") and (origin.is_listed or before.format == "feed"):
            raise InputError("the server sent a page in place of the feed")
        items = read_items(content, self._options, now.format)
        articles = None
        if self._options.full_text and now.format in ("feed", "json", "jsonl"):
            from tkg.sources.articles import Articles

            articles = Articles(content, self._options, self._fetcher, before.followed)
            items = articles.add_to(items)
        item, flawed = None, 0
        for item in items:
            if isinstance(item, Listed):
                now.listed.append(item)
                continue
            result = item if isinstance(item, Reject) else self._arrival(item, item.source or content.name)
            if isinstance(result, Arrival) and result.warnings and (flawed := flawed + 1) <= _WARNINGS_A_SOURCE:
                warn_of_fields(result)
            yield result
        if flawed > _WARNINGS_A_SOURCE:
            log.warning(
                "%s: %d more items have an unusable field", printable(content.name), flawed - _WARNINGS_A_SOURCE
            )
        if item is None and before.format is None:
            log.warning("%s holds no items", printable(content.name))
        if articles:
            now.followed = articles.followed
            if articles.to_try_again:
                now.version, now.conditions = None, ()
        self._read[origin.name] = now

    def _arrival(self, item: Item, source: str) -> Arrival | Reject:
        try:
            return replace(to_arrival(item, source, self._options), is_live=source == _STDIN)
        except InputError as error:
            reason = str(error) if item.number is None else f"item {item.number}: {error}"
            record = item.record if isinstance(item.record, dict) else json.dumps(item.record, ensure_ascii=False)
            return Reject(source, item.line, reason, record)

    def _read_listed(self, origin: _Origin) -> Iterator[Arrival | Reject]:
        remote = is_web_address(origin.name)
        feeds = []
        for listed in self._read[origin.name].listed:
            try:
                if listed.is_next_page and origin.page == MOST_FEED_PAGES:
                    raise LimitError(f"the feed has more than the limit of {MOST_FEED_PAGES} pages")
                if not listed.is_next_page and origin.lists == DEEPEST_WRAPPING:
                    raise LimitError(f"feed lists are nested deeper than the limit of {DEEPEST_WRAPPING} levels")
                name = found_address(listed.address, origin.name, self._options.allow_private)
            except InputError as error:
                yield Reject(shown(origin.name), listed.line, str(error))
                continue
            if listed.is_next_page:
                same_server = remote and urlsplit(name).netloc == urlsplit(origin.name).netloc
                feeds.append(_Origin(name, origin.trusted and same_server, origin.lists, origin.page + 1))
            else:
                # A list on the user's disk is the user's own choice of servers; a downloaded one is a stranger's.
                feeds.append(_Origin(name, origin.trusted and not remote, origin.lists + 1))
        yield from self._read_all(feeds)


def warn_of_fields(arrival: Arrival) -> None:
    for warning in arrival.warnings:
        log.warning("%s: %s (the item is kept all the same)", arrival.place, printable(warning))


def _reason(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return "no such file or folder"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return str(error) if isinstance(error, InputError) else f"cannot be read ({type(error).__name__}: {error})"
