"""Whatever a caller offers as news, as one stream of documents."""

import atexit
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from os import PathLike
from typing import Any

from tkg.errors import InputError, UsageError
from tkg.ingestion.jobs import Job
from tkg.records import Document
from tkg.sources import Arrival, Poller, Reject, SourceOptions, to_document
from tkg.sources.items import Item, content_id, to_arrival
from tkg.sources.reading import warn_of_fields

Source = str | PathLike[str] | Document | Mapping[str, Any]
"""A path, an address or `-` for stdin; or a document itself, as a record or as a dict with `text`."""

Sources = Source | Iterable[Source]


def each(sources: Sources) -> Iterable[Source]:
    return [sources] if isinstance(sources, str | PathLike | Document | Mapping) else sources


def locations(sources: Sources) -> list[str | PathLike[str]]:
    """The sources, which must be of the kind that can be read again."""
    listed = list(each(sources))
    found = [source for source in listed if isinstance(source, str | PathLike) and source != "-"]
    if len(found) < len(listed):
        raise UsageError("only files, folders and addresses can be read again and again")
    return found


def stream(sources: Sources, options: SourceOptions, stop: threading.Event) -> Iterator[Job | Reject]:
    given: Iterable[Any] = each(sources)
    for located, group in groupby(given, lambda source: isinstance(source, str | PathLike)):
        if located:
            with Poller(group, options, stop) as poller:
                yield from one_round(poller)
            continue
        for number, source in enumerate(group, 1):
            try:
                yield _job(_given(source, f"item {number}", options))
            except InputError as error:
                record = as_record(source) if isinstance(source, Document) else source
                yield Reject(f"item {number}", None, str(error), dict(record) if isinstance(record, Mapping) else None)


@atexit.register
def _close_stdin() -> None:
    """Python aborts if it has to close stdin while a thread waits on it. Closing the raw file first prevents that."""
    with suppress(AttributeError, ValueError):
        sys.stdin.buffer.raw.close()  # type: ignore[union-attr]


def one_round(poller: Poller) -> Iterator[Job | Reject]:
    return (item if isinstance(item, Reject) else _job(item) for item in poller.arrivals())


def checked(source: Document | Mapping[str, Any], options: SourceOptions) -> Document:
    """The document as it would be if it had been read from a file."""
    return to_document(*_record_and_options(source, options))


def _given(source: Document | Mapping[str, Any], place: str, options: SourceOptions) -> Arrival:
    record, options = _record_and_options(source, options)
    arrival = to_arrival(Item(None, record), place, options)
    warn_of_fields(arrival)
    document = arrival.document
    derived = document.url, content_id(document.text, document.published), content_id(document.text, None)
    # `to_document` makes up an id where a record has none, and that is not one that the caller named.
    is_named = document.id not in derived or (not isinstance(source, Document) and source.get("id") == document.id)
    return replace(arrival, origin="caller" if is_named else "record", is_live=True)


def _record_and_options(source: Document | Mapping[str, Any], options: SourceOptions) -> tuple[Any, SourceOptions]:
    if not isinstance(source, Document):
        return source, options
    record = as_record(source)
    if source.triggers is not None:
        try:
            record["events"] = [{"start": start, "end": end} for start, end in source.triggers]
        except (TypeError, ValueError):
            raise InputError("a document's triggers are pairs of a start and an end") from None
    given_events = source.triggers is not None
    return record, SourceOptions(zone=options.zone, published=options.published, given_events=given_events)


def _job(arrival: Arrival) -> Job:
    return Job(arrival.document, arrival.place, arrival=arrival)


def as_record(document: Document) -> dict[str, Any]:
    return {name: getattr(document, name) for name in ("id", "published", "title", "url", "publisher", "text")}
