"""The options of a question, spelled out once. The library, the command line, HTTP and MCP derive theirs from it."""

# ruff: noqa: RUF009

from dataclasses import dataclass, field
from datetime import date
from typing import Any

from tkg.errors import UsageError
from tkg.records import EVENT_TYPES, EventType

LIMIT = 50
TOP = 20

When = str | date


def _option(default: Any, help: str, *, flag: str | None = None, metavar: str | None = None) -> Any:
    """`flag` is the option's name on the command line, in HTTP and in MCP, where that differs from the field's."""
    return field(default=default, metadata={"help": help, "flag": flag, "metavar": metavar})


@dataclass(frozen=True, slots=True, kw_only=True)
class Query:
    story: str | None = _option(None, "Keep to the story with this id.", metavar="ID")
    entity: str | None = _option(None, "Keep to the events of a person, organization or place.", metavar="NAME")
    document: str | None = _option(None, "Keep to the document with this id.", flag="doc", metavar="ID")
    start: When | None = _option(None, "The first date, such as 2024-03-05 or 2024年3月.", flag="from", metavar="DATE")
    end: When | None = _option(None, "The last date.", flag="to", metavar="DATE")
    type: EventType | None = _option(None, "Keep to one type of event, such as disaster.", metavar="TYPE")
    publisher: str | None = _option(None, "Keep to what this publisher reported.", metavar="NAME")
    planned: bool = _option(False, "List what is still to come.")
    as_of: When | None = _option(None, "Answer from what had been published by this date.", metavar="DATE")
    everything: bool = _option(False, "Add the news of other stories.", flag="all")
    taken: str | None = _option(None, "Take the question's event to be the one with this id.", metavar="ID")
    top: int | None = _option(None, f"How many main developments to give; {TOP} by default.", metavar="N")
    detail: bool = _option(False, "List every event, and not only the main developments.")
    newest_first: bool = _option(False, "Put the newest row first.")
    limit: int = _option(LIMIT, "The most rows on a page.", metavar="N")
    offset: int = _option(0, "Rows to skip.", metavar="N")

    def __post_init__(self) -> None:
        if self.limit < 0 or self.offset < 0:
            raise UsageError("limit and offset cannot be negative")
        if self.top is not None and self.top < 1:
            raise UsageError("top must be at least 1")
        if self.top is not None and self.detail:
            raise UsageError("top chooses the main developments and detail lists every event: give one of them")
        if self.type is not None and self.type not in EVENT_TYPES:
            raise UsageError(f"unknown event type {self.type!r}: choose from {', '.join(EVENT_TYPES)}")
