"""Labelled corpora: one JSON document a line, with its times, events and their order."""

import json
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from typing import Any
from zlib import crc32

from tkg.errors import InputError
from tkg.records import MIRROR, ROLES, Argument, Document, Event, Label, Time


@dataclass(frozen=True, slots=True)
class Labelled:
    document: Document
    times: tuple[Time, ...]
    events: tuple[Event, ...]
    relations: dict[tuple[str, str], Label]
    """The relation of every pair of events, keyed by their ids in text order."""
    has_arguments: bool = True
    """False where the corpus marks other roles than agent, patient and place."""
    record: dict[str, Any] = field(default_factory=dict, repr=False)
    """The line as it was read, for fields that only some corpora have."""


def is_held_apart(document_id: str) -> bool:
    """A fixed seventh of all documents, for figures on models that are too slow to cross-validate."""
    return crc32(document_id.encode()) % 7 == 0


def read_corpus(path: str | Path) -> list[Labelled]:
    corpus = []
    with Path(path).open(encoding="utf-8-sig") as lines:
        for number, line in enumerate(lines, 1):
            if line.strip():
                try:
                    corpus.append(_labelled(json.loads(line)))
                except (ValueError, KeyError, TypeError) as error:
                    raise InputError(f"{path}, line {number}: not a labelled document: {error}") from error
    return corpus


def _labelled(record: dict[str, Any]) -> Labelled:
    document = Document(record["id"], record["text"], record.get("published"), record.get("title"), record.get("url"))
    times = tuple(
        Time(t["id"], t["start"], t["end"], t["text"], t["type"], t["value"], t.get("mod"), t["reference"])
        for t in record.get("times", ())
    )
    marked = sorted(record.get("events", ()), key=lambda event: event["start"])
    events = _with_first_mentions(marked)
    return Labelled(
        document,
        times,
        events,
        _stated(record["relations"], events) if "relations" in record else _placed(marked, events),
        has_arguments=not any("cec_class" in event for event in marked),
        record=record,
    )


def _with_first_mentions(marked: list[dict[str, Any]]) -> tuple[Event, ...]:
    """The events, with `same_as` pointing to the first mention of each chain."""
    chains = {event["id"]: [number] for number, event in enumerate(marked)}
    for event in marked:
        if event.get("same_as") and chains[event["id"]] is not chains[event["same_as"]]:
            joined = sorted(chains[event["id"]] + chains[event["same_as"]])
            chains.update({marked[number]["id"]: joined for number in joined})
    events = []
    for e in marked:
        first = marked[chains[e["id"]][0]]["id"]
        args = tuple(
            Argument(a["role"], a["start"], a["end"], a["text"]) for a in e.get("args", ()) if a["role"] in ROLES
        )
        same_as, time = None if first == e["id"] else first, e.get("time")
        events.append(
            Event(e["id"], e["start"], e["end"], e["text"], e["type"], e["status"], time, same_as, args, time)
        )
    return tuple(events)


def _stated(relations: list[dict[str, Any]], events: tuple[Event, ...]) -> dict[tuple[str, str], Label]:
    stated: dict[tuple[str, str], Label] = {}
    for relation in relations:
        stated[relation["source"], relation["target"]] = relation["relation"]
        stated[relation["target"], relation["source"]] = MIRROR[relation["relation"]]
    return {(a.id, b.id): stated.get((a.id, b.id), "UNKNOWN") for a, b in combinations(events, 2)}


def _placed(marked: list[dict[str, Any]], events: tuple[Event, ...]) -> dict[tuple[str, str], Label]:
    place = {event["id"]: event["place_in_time"] for event in marked}
    return {
        (a.id, b.id): _compare(place[a.id], place[b.id], corefer=(a.same_as or a.id) == (b.same_as or b.id))
        for a, b in combinations(events, 2)
    }


def _compare(a: dict[str, Any] | None, b: dict[str, Any] | None, *, corefer: bool) -> Label:
    if not a or not b:
        return "UNKNOWN"
    if corefer:
        return "OVERLAP"
    if a["high"] < b["low"]:
        return "BEFORE"
    if a["low"] > b["high"]:
        return "AFTER"
    # A window says only that the event lies somewhere inside, so just an event that spans it surely meets it.
    for one, other in ((a, b), (b, a)):
        if one["window"] and (other["window"] or other["low"] > one["low"] or other["high"] < one["high"]):
            return "UNKNOWN"
    return "OVERLAP"
