"""From paths and standard input to documents."""

import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Self

from tkg.errors import InputError
from tkg.records import Document
from tkg.sources.content import Content
from tkg.sources.formats import read_items
from tkg.sources.items import Reject, to_document
from tkg.sources.options import SourceOptions

Source = str | PathLike[str]


def read(
    sources: Iterable[Source], options: SourceOptions | None = None, stop: threading.Event | None = None
) -> Iterator[Document | Reject]:
    with Poller(sources, options, stop) as poller:
        yield from poller.round()


class Poller:
    def __init__(
        self, sources: Iterable[Source], options: SourceOptions | None = None, stop: threading.Event | None = None
    ) -> None:
        self._sources = [fspath(source) for source in sources]
        self._options = options or SourceOptions()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._sources = []

    def stored(self) -> None:
        self._sources = [source for source in self._sources if source != "-"]

    def round(self) -> Iterator[Document | Reject]:
        for source in self._sources:
            try:
                stream: Any
                with nullcontext(sys.stdin.buffer) if source == "-" else Path(source).open("rb") as stream:
                    for item in read_items(Content(source, stream, encoding=self._options.encoding), self._options):
                        if isinstance(item, Reject):
                            yield item
                            continue
                        try:
                            yield to_document(item.record, self._options)
                        except InputError as error:
                            yield Reject(source, item.line, str(error), item.record)
            except (InputError, OSError) as error:
                yield Reject(source, None, str(error))
