"""Labelled corpora: one JSON document a line, with its times, events and their order."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple, get_args
from zlib import crc32

from tkg.errors import InputError
from tkg.records import (
    EVENT_TYPES,
    LABELS,
    MIRROR,
    ROLES,
    STATUSES,
    Argument,
    Document,
    Event,
    Label,
    Mod,
    Reference,
    Time,
    TimeType,
)

MOST_EVENTS = 2000
"""Every pair of a document's events has a label, so their number is limited."""

_OTHER_ROLES = ("time", "participant", "object")
_KIND_NAMES = {str: "a string", int: "a whole number", list: "a list", dict: "an object", bool: "true or false"}


class Place(NamedTuple):
    """Where an event lies on its document's scale; a `window` holds a short event somewhere inside."""

    low: float
    high: float
    window: bool


class TitleEvent(NamedTuple):
    """A trigger in the headline, and the event of the text that it repeats."""

    start: int
    end: int
    same_as: str | None


@dataclass(frozen=True, slots=True)
class Labelled:
    document: Document
    times: tuple[Time, ...]
    events: tuple[Event, ...]
    relations: dict[tuple[str, str], Label]
    """The relation of every pair of events, keyed by their ids in text order."""
    has_arguments: bool = True
    """False where the corpus marks no arguments, or other roles than agent, patient and place."""
    record: dict[str, Any] = field(default_factory=dict, repr=False)
    """The line as it was read, for fields that only some corpora have."""
    places: dict[str, Place | None] = field(default_factory=dict, repr=False)
    """By event id; empty where the document states its relations."""
    title_events: tuple[TitleEvent, ...] | None = None
    """None where the headline is not labelled."""


def is_held_apart(document_id: str) -> bool:
    """A fixed seventh of all documents, for figures on models that are too slow to cross-validate."""
    return crc32(document_id.encode()) % 7 == 0


def read_corpus(path: str | Path) -> list[Labelled]:
    """The documents of a UTF-8 JSON Lines file. The first malformed line raises an `InputError` that names it."""
    corpus = []
    try:
        with Path(path).open("rb") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    if text := line.decode("utf-8-sig").strip():
                        corpus.append(labelled_from(json.loads(text)))
                except UnicodeDecodeError as error:
                    raise InputError(f"{path}, line {number}: not UTF-8 text") from error
                except json.JSONDecodeError as error:
                    raise InputError(f"{path}, line {number}: not JSON: {error.msg}, column {error.colno}") from error
                except (ValueError, RecursionError) as error:
                    raise InputError(f"{path}, line {number}: {error}") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    if not corpus:
        raise InputError(f"{path}: holds no documents")
    return corpus


class _Fields:
    """A JSON object whose complaints say which object it is."""

    def __init__(self, record: Any, what: str) -> None:
        if not isinstance(record, dict):
            raise ValueError(f"{what} is not a JSON object")
        self.record = record
        self.what = f"{what} {record['id']}" if isinstance(record.get("id"), str) else what

    def get(self, name: str, *kinds: type, among: Collection[str] | None = None) -> Any:
        value = self.record.get(name)
        if value is None:
            return None
        if type(value) not in kinds:
            raise ValueError(f'{self.what}: "{name}" must be {_KIND_NAMES[kinds[0]]}')
        if among is not None and value not in among:
            choices = f"one of {', '.join(among)}" if isinstance(among, tuple) else "an id in this document"
            raise ValueError(f'{self.what}: "{name}" is "{value}", which is not {choices}')
        return value

    def need(self, name: str, *kinds: type, among: Collection[str] | None = None) -> Any:
        if self.record.get(name) is None:
            raise ValueError(f'{self.what} has no "{name}"')
        return self.get(name, *kinds, among=among)

    def each(self, name: str, what: str) -> list["_Fields"]:
        return [_Fields(item, what) for item in self.get(name, list) or ()]

    def span(self, text: str) -> tuple[int, int, str]:
        start, end, stated = self.need("start", int), self.need("end", int), self.get("text", str)
        if not 0 <= start < end <= len(text):
            raise ValueError(f"{self.what}: {start} to {end} is no span of a text of {len(text)} characters")
        if stated not in (None, text[start:end]):
            raise ValueError(f'{self.what}: the text from {start} to {end} is "{text[start:end]}", not "{stated}"')
        return start, end, text[start:end]


def labelled_from(record: Any) -> Labelled:
    """Raises ValueError for a record that is malformed."""
    fields = _Fields(record, "document")
    text, name = fields.need("text", str), str(fields.need("id", str, int))
    document = Document(name, text, _published(fields), fields.get("title", str), fields.get("url", str))
    fields.need("events", list)
    times = sorted((_time(time, text) for time in _by_id(fields.each("times", "time")).values()), key=lambda t: t.start)
    marked = _by_id(sorted(fields.each("events", "event"), key=lambda event: event.span(text)))
    if len(marked) > MOST_EVENTS:
        raise ValueError(f"{fields.what} has {len(marked)} events, past the limit of {MOST_EVENTS}; split it")
    first_mentions, time_ids = _first_mentions(marked), {time.id for time in times}
    events = tuple(_event(event, text, time_ids, first_mentions[name]) for name, event in marked.items())
    places = {} if "relations" in record else {name: _place(event) for name, event in marked.items()}
    relations = _stated(fields, marked) if "relations" in record else _placed(places, first_mentions)
    roles = {argument.get("role", str) for event in marked.values() for argument in event.each("args", "argument")}
    marks_arguments = any("args" in event.record for event in marked.values())
    has_arguments = (marks_arguments or not marked) and not roles & {"participant", "object"}
    has_arguments &= not any("cec_class" in event.record for event in marked.values())
    title_events = _title_events(fields, document.title or "", marked) if "title_events" in record else None
    return Labelled(document, tuple(times), events, relations, has_arguments, record, places, title_events)


def _title_events(document: _Fields, title: str, marked: dict[str, _Fields]) -> tuple[TitleEvent, ...]:
    listed = sorted(document.each("title_events", "a headline's event"), key=lambda event: event.span(title))
    return tuple(TitleEvent(*event.span(title)[:2], event.get("same_as", str, among=marked)) for event in listed)


def _published(document: _Fields) -> str | None:
    written = document.get("published", str)
    if not written:
        return None
    try:
        moment = datetime.fromisoformat(written)
    except ValueError:
        raise ValueError(f'{document.what}: "published" is "{written}", not a date such as 2021-03-15T20:00') from None
    # Labels give wall-clock times, so a zone is dropped and not converted.
    return moment.isoformat()[: 10 if len(written) <= 10 else 16 if written.count(":") == 1 else 19]


def _by_id(items: list[_Fields]) -> dict[str, _Fields]:
    named: dict[str, _Fields] = {}
    for item in items:
        if named.setdefault(item.need("id", str), item) is not item:
            raise ValueError(f"{item.what} is there twice")
    return named


def _time(time: _Fields, text: str) -> Time:
    return Time(
        time.need("id", str),
        *time.span(text),
        time.need("type", str, among=get_args(TimeType)),
        time.get("value", str),
        time.get("mod", str, among=get_args(Mod)),
        time.get("reference", str, among=get_args(Reference)) or "none",
    )


def _first_mentions(marked: dict[str, _Fields]) -> dict[str, str]:
    """The first mention of each event's chain, whichever way the links point."""
    position = {name: number for number, name in enumerate(marked)}
    chains = {name: [name] for name in marked}
    for name, event in marked.items():
        other = event.get("same_as", str, among=marked)
        if other is not None and chains[name] is not chains[other]:
            joined = sorted(chains[name] + chains[other], key=position.__getitem__)
            chains.update(dict.fromkeys(joined, joined))
    return {name: chain[0] for name, chain in chains.items()}


def _event(event: _Fields, text: str, time_ids: set[str], first_mention: str) -> Event:
    name, time = event.need("id", str), event.get("time", str, among=time_ids)
    arguments = []
    for argument in event.each("args", f"an argument of {event.what}"):
        if (role := argument.need("role", str, among=(*ROLES, *_OTHER_ROLES))) in ROLES:
            arguments.append(Argument(role, *argument.span(text)))
    return Event(
        name,
        *event.span(text),
        event.need("type", str, among=EVENT_TYPES),
        event.need("status", str, among=STATUSES),
        linked_time=time,
        same_as=None if first_mention == name else first_mention,
        args=tuple(arguments),
        time=time,
    )


def _place(event: _Fields) -> Place | None:
    if "place_in_time" not in event.record:
        raise ValueError(f'{event.what} has no "place_in_time", and the document has no "relations"')
    if event.get("place_in_time", dict) is None:
        return None
    fields = _Fields(event.record["place_in_time"], f"the place of {event.what}")
    place = Place(fields.need("low", int, float), fields.need("high", int, float), bool(fields.get("window", bool)))
    if not place.low <= place.high:
        raise ValueError(f'{fields.what}: "low" lies above "high"')
    return place


def _stated(document: _Fields, marked: dict[str, _Fields]) -> dict[tuple[str, str], Label]:
    stated: dict[tuple[str, str], Label] = {}
    for relation in document.each("relations", "a relation"):
        source, target = (relation.need(end, str, among=marked) for end in ("source", "target"))
        label = relation.need("relation", str, among=LABELS)
        if stated.setdefault((source, target), label) != label:
            raise ValueError(f"{source} and {target} have two different relations")
        stated[target, source] = MIRROR[label]
    return {pair: stated.get(pair, "UNKNOWN") for pair in combinations(marked, 2)}


def _placed(places: dict[str, Place | None], first_mentions: dict[str, str]) -> dict[tuple[str, str], Label]:
    return {
        (a, b): _compare(places[a], places[b], corefer=first_mentions[a] == first_mentions[b])
        for a, b in combinations(places, 2)
    }


def _compare(a: Place | None, b: Place | None, *, corefer: bool) -> Label:
    if not a or not b:
        return "UNKNOWN"
    if corefer:
        return "OVERLAP"
    if a.high < b.low:
        return "BEFORE"
    if a.low > b.high:
        return "AFTER"
    # A window says only that the event lies somewhere inside, so just an event that spans it surely meets it.
    for one, other in ((a, b), (b, a)):
        if one.window and (other.window or other.low > one.low or other.high < one.high):
            return "UNKNOWN"
    return "OVERLAP"
