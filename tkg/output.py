"""An analysis as JSON, in the shape of a labelled corpus."""

from typing import Any

from tkg.records import Analysis, Event


def to_json(analysis: Analysis) -> dict[str, Any]:
    """What `tkg analyze` prints for a document. A pair that `relations` leaves out is UNKNOWN."""
    return {
        **_pick(analysis.document, "id", "published", "title", "url", "publisher", "text"),
        "times": [
            _pick(
                time, "id", "start", "end", "text", "type", "value", "mod", "reference", "anchor", "earliest", "latest"
            )
            for time in analysis.times
        ],
        "events": [_event(event) for event in analysis.events],
        "title_events": [_event(event) for event in analysis.title_events],
        "relations": [
            _pick(relation, "source", "target", "relation", "confidence", "reason") for relation in analysis.relations
        ],
        **_pick(analysis, "model", "inference", "proven"),
    }


def _event(event: Event) -> dict[str, Any]:
    fields = _pick(event, "id", "start", "end", "text", "type", "status", "time", "same_as", "earliest", "latest")
    return fields | {"args": [_pick(argument, "role", "start", "end", "text") for argument in event.args]}


def _pick(record: object, *fields: str) -> dict[str, Any]:
    return {field: getattr(record, field) for field in fields}
