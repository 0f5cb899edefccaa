"""Reading the index. Words are reached by key, so the cost of a question follows its story and not the graph."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from tkg.errors import NotFoundError
from tkg.graph import Transaction
from tkg.graph.database import Row
from tkg.questions.passages import NEVER, Mention, Passage

_SLOTS = [f"t{number}" for number in range(10)]

# Keyed by all that a passage holds, so it cannot go stale.
_decoded = lru_cache(maxsize=512)(Passage)

Read = tuple[str, dict[str, Any], Sequence[Row]]
"""A query, its parameters and its rows."""


def passage_id(document: str, number: int) -> str:
    return f"{document}#p{number}"


def day_term(instant: str) -> str:
    return f"@{instant[:10]}"


def _postings(rows: Sequence[Row]) -> dict[str, str]:
    return dict(zip(rows[0][0] or (), rows[0][1] or (), strict=True)) if rows else {}


class Index:
    """One question's view of the graph: what had been published by `as_of`, or everything."""

    def __init__(self, tx: Transaction, as_of: str | None = None) -> None:
        self.tx = tx
        self.as_of = as_of
        # A document with no publication date has the empty string, and is not known to be out by any date.
        self._published = {"since": "0" if as_of else "", "until": as_of or NEVER}
        self._postings: dict[object, dict[str, str]] = {}
        self._frequencies: dict[str, int] = {}
        self._passages: dict[str, Passage] = {}
        self.reads: list[Read] | None = []
        """All that the graph has told this view, unless it was too much to keep."""

    def _rows(self, name: str, **parameters: Any) -> Sequence[Row]:
        rows = self.tx.rows(name, **parameters)
        if self.reads is not None:
            self.reads.append((name, parameters, rows))
        return rows

    def still_gives(self, reads: Iterable[Read]) -> bool:
        return all(self.tx.rows(name, **parameters) == rows for name, parameters, rows in reads)

    def postings(self, term: str, *, rare: str | None = None, days: tuple[int, int] | None = None) -> dict[str, str]:
        """The ids of the passages under a term, and under a `rare` one too, with their publication times.

        `days` leaves out what is known to have been published outside them.
        """
        if (key := (term, rare, days)) not in self._postings:
            published = self._published | {"undated": NEVER if self.as_of else ""}
            if days:
                first, last = (date.fromordinal(min(max(day, 1), date.max.toordinal())).isoformat() for day in days)
                published |= {"since": first, "until": min(f"{last}~", published["until"])}
            if rare in (None, term):
                rows = self._rows("questions/postings", term=term, **published)
            else:
                rows = self._rows("questions/postings_of_both", term=term, rare=rare, **published)
            self._postings[key] = _postings(rows)
        return self._postings[key]

    def filed(self, terms: Iterable[str]) -> set[str]:
        """The ids of the passages under any of many terms, most of which may be unused, whenever published."""
        wanted = sorted(terms)
        used = [row[0] for row in self._rows("questions/terms", ids=wanted)] if wanted else []
        found: set[str] = set()
        for start in range(0, len(used), len(_SLOTS)):
            slots = dict(zip_longest(_SLOTS, used[start : start + len(_SLOTS)], fillvalue=""))
            found.update(row[0] for row in self._rows("questions/filed", **slots))
        return found

    def frequency(self, term: str) -> int:
        if term not in self._frequencies:
            self._frequencies[term] = self._rows("questions/frequency", term=term)[0][0]
        return self._frequencies[term]

    def scan(self, first: str, last: str, other: str, pattern: str) -> dict[str, str]:
        """As `postings`, the passages whose text holds three strings and matches the pattern. This reads them all."""
        wanted = {"first": first, "last": last, "other": other, "pattern": pattern}
        return _postings(self._rows("questions/scan", **wanted, **self._published))

    def days(self, first: str, last: str) -> list[str]:
        """The terms of the days that have events, in order."""
        return sorted(row[0] for row in self._rows("questions/days", first=day_term(first), last=day_term(last)))

    def passages(self, ids: Iterable[str]) -> list[Passage]:
        wanted = list(dict.fromkeys(ids))
        if missing := [key for key in wanted if key not in self._passages]:
            for row in self._rows("questions/passages", ids=missing):
                if self._published["since"] <= row[1] <= self._published["until"]:
                    self._passages[row[0]] = _decoded(*row)
        return [self._passages[key] for key in wanted if key in self._passages]

    def documents(self, ids: Sequence[str]) -> list[Passage]:
        """All the passages of those documents that are indexed."""
        firsts = self.passages(passage_id(document, 0) for document in ids)
        return self.passages(passage_id(first.document, number) for first in firsts for number in range(first.parts))

    def document(self, id: str) -> list[Passage]:
        if passages := self.documents([id]):
            return passages
        raise NotFoundError(f"there is no document with the id {id}{self.by_then}")

    def mention(self, id: str) -> Mention:
        for passage in self.documents([id.rpartition("#")[0]]):
            for mention in passage.mentions:
                if mention.id == id:
                    return mention
        raise NotFoundError(f"there is no event with the id {id}{self.by_then}")

    @property
    def by_then(self) -> str:
        """The end of a message that something was not found."""
        return f" in what was published by {self.as_of}" if self.as_of else ""

    def forget(self) -> None:
        """Let go of what was read, in a walk over many days."""
        self._postings.clear()
        self._passages.clear()
        self.reads = None
