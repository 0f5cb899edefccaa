"""One document as a line of an export. The fields are named here so that the format cannot drift with the records."""

from collections.abc import Callable
from functools import cache
from math import isfinite
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from tkg.records import (
    Analysis,
    Argument,
    Candidate,
    DateCorrection,
    Document,
    Event,
    Evidence,
    OrderCorrection,
    Relation,
    Time,
)

_FIELDS: dict[type, list[str]] = {
    record: names.split()
    for record, names in {
        Analysis: "document model inference proven times events title_events candidates relations corrections",
        Document: "id published publisher title url text triggers",
        Time: "id start end text type value mod reference earliest latest anchor",
        Event: "id start end text type status linked_time same_as args time earliest latest",
        Argument: "role start end text",
        Candidate: "source target before after overlap unknown evidence",
        Evidence: "rule cue labels because weights",
        Relation: "source target relation confidence reason",
        OrderCorrection: "id source target relation",
        DateCorrection: "id event value earliest latest",
    }.items()
}


def to_line(record: Any) -> dict[str, Any]:
    """The fields of a record. For the records inside it, give this function to `json.dumps` as `default`."""
    return {name: getattr(record, name) for name in _FIELDS[type(record)]}


def from_line(fields: Any) -> Analysis:
    """Raises ValueError, KeyError or TypeError for anything that the graph could not hold."""
    analysis: Analysis = _reader(Analysis)(fields)
    times, events = (
        {time.id for time in analysis.times},
        {event.id for event in analysis.events + analysis.title_events},
    )
    if len(times | events) != len(analysis.times) + len(analysis.events + analysis.title_events) or "#" in "".join(
        times | events
    ):
        raise ValueError("its times and events do not have ids of their own")
    named_times = {time for event in analysis.events for time in (event.time, event.linked_time)}
    named_events = {event.same_as for event in analysis.events}
    for pairs in (analysis.candidates, analysis.relations):
        named_events.update(end for pair in pairs for end in (pair.source, pair.target))
    if unknown := ((named_times - times) | (named_events - events)) - {None}:
        raise ValueError(f"it has no {min(map(str, unknown))}")
    if any(relation.relation == "UNKNOWN" for relation in analysis.relations):
        raise ValueError("UNKNOWN is not a stored relation")
    return analysis


@cache
def _reader(kind: Any) -> Callable[[Any], Any]:
    """A function that makes a JSON value into a value of the annotated type."""
    origin, options = get_origin(kind), get_args(kind)
    if kind in _FIELDS:
        readers = [(name, _reader(kind.__annotations__[name])) for name in _FIELDS[kind]]
        return lambda value: kind(**{name: read(value[name]) for name, read in readers})
    if origin is tuple and options[-1] is ...:
        read_item = _reader(options[0])
        return lambda value: tuple(map(read_item, _checked(value, type(value) is list)))
    if origin is tuple:
        read_items = [_reader(option) for option in options]
        return lambda value: tuple([read(item) for read, item in zip(read_items, value, strict=True)])
    if origin in (Union, UnionType) and options[1] is NoneType:
        read_present = _reader(options[0])
        return lambda value: None if value is None else read_present(value)
    if origin in (Union, UnionType):
        return lambda value: _reader(DateCorrection if "event" in value else OrderCorrection)(value)
    if origin is Literal:
        return lambda value: _checked(value, value in options)
    if kind is float:
        return lambda value: float(_checked(value, isfinite(value)))
    return lambda value: _checked(value, type(value) is kind)


def _checked(value: Any, valid: bool) -> Any:
    if not valid:
        raise ValueError(f"unexpected value {value!r:.60}")
    return value
