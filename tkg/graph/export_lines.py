"""One analysis as a line of JSON, and back."""

import json
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from tkg.graph import rows
from tkg.graph.pair_rows import candidate_rows, relation_rows
from tkg.ordering.weights import RuleWeights
from tkg.records import Analysis, Candidate, Correction, Document, Event, Inference, Relation, Time


@dataclass(frozen=True, slots=True)
class _Line:
    """The fields of a line. Those with a default are new in format 2."""

    document: Document
    model: str
    inference: Inference | None
    proven: bool
    times: tuple[Time, ...]
    events: tuple[Event, ...]
    candidates: tuple[Candidate, ...]
    relations: tuple[Relation, ...]
    corrections: tuple[Correction, ...]
    title_events: tuple[Event, ...] = ()
    rule_weights: str = ""


_NAMES = [field.name for field in fields(_Line)]


def dumps(analysis: Analysis) -> str:
    line = _Line(**{name: getattr(analysis, name) for name in _NAMES})
    line = replace(line, candidates=tuple(line.candidates), relations=tuple(line.relations))
    return _adapter().dump_json(line).decode()


def loads(text: str) -> Analysis:
    """Raises ValueError for anything that the graph could not hold."""
    try:
        line = _adapter().validate_json(text, strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise ValueError(f"{place} is {first['input']!r:.60}: {first['msg']}" if place else first["msg"]) from None
    analysis = Analysis(**{name: getattr(line, name) for name in _NAMES})
    _require_sound(analysis)
    return analysis


def loads_format_1(text: str) -> Analysis:
    """A line of a format 1 export, which lists the rules' evidence on each candidate."""
    from tkg.ordering.migrate import recover_weights

    analysis = loads(text)
    evidence = {
        (pair["source"], pair["target"]): [(e["rule"], e["cue"], e["labels"], e["weights"]) for e in pair["evidence"]]
        for pair in json.loads(text)["candidates"]
    }
    return replace(analysis, rule_weights=recover_weights(analysis, evidence))


def _require_sound(analysis: Analysis) -> None:
    all_events = rows.all_events(analysis)
    times, events = {time.id for time in analysis.times}, {event.id for event in all_events}
    if len(times | events) != len(analysis.times) + len(all_events) or "#" in "".join(times | events):
        raise ValueError("its times and events do not have ids of their own")
    named_times = {time for event in all_events for time in (event.time, event.linked_time)}
    if unknown := ((named_times - times) | ({event.same_as for event in all_events} - events)) - {None}:
        raise ValueError(f"it has no {min(map(str, unknown))}")
    if any(relation.relation == "UNKNOWN" for relation in analysis.relations):
        raise ValueError("UNKNOWN is not a stored relation")
    # These refuse pairs that name a missing event, numbers that are no probabilities, and damaged weights.
    candidate_rows(analysis, ())
    relation_rows(analysis, ())
    RuleWeights.unpack(analysis.rule_weights)


@cache
def _adapter() -> TypeAdapter[Any]:
    return TypeAdapter(_Line)
