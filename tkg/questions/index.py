"""Reading the index. Words are reached by key, so the cost of a question follows its story and not the graph."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest

from tkg.errors import NotFoundError
from tkg.graph import Transaction
from tkg.questions.passages import NEVER, Mention, Passage

_SLOTS = [f"t{number}" for number in range(10)]

# Keyed by all that a passage holds, so it cannot go stale.
_decoded = lru_cache(maxsize=512)(Passage)


def passage_id(document: str, number: int) -> str:
    return f"{document}#p{number}"


def day_term(instant: str) -> str:
    return f"@{instant[:10]}"


class Index:
    """One question's view of the graph: what had been published by `as_of`, or everything."""

    def __init__(self, tx: Transaction, as_of: str | None = None) -> None:
        self.tx = tx
        self.as_of = as_of
        # A document with no publication date has the empty string, and is not known to be out by any date.
        self._published = {"since": "0" if as_of else "", "until": as_of or NEVER}
        self._postings: dict[str, dict[str, str]] = {}
        self._frequencies: dict[str, int] = {}
        self._passages: dict[str, Passage] = {}

    def postings(self, term: str) -> dict[str, str]:
        """The ids of the passages indexed under a term, with their publication times."""
        if term not in self._postings:
            rows = self.tx.rows("questions/postings", term=term, **self._published)
            self._postings[term] = dict(zip(rows[0][0] or (), rows[0][1] or (), strict=True)) if rows else {}
        return self._postings[term]

    def filed(self, terms: Iterable[str]) -> set[str]:
        """The ids of the passages under any of many terms, most of which may be unused, whenever published."""
        wanted = sorted(terms)
        used = [row[0] for row in self.tx.rows("questions/terms", ids=wanted)] if wanted else []
        found: set[str] = set()
        for start in range(0, len(used), len(_SLOTS)):
            slots = dict(zip_longest(_SLOTS, used[start : start + len(_SLOTS)], fillvalue=""))
            found.update(row[0] for row in self.tx.rows("questions/filed", **slots))
        return found

    def frequency(self, term: str) -> int:
        if term not in self._frequencies:
            self._frequencies[term] = self.tx.rows("questions/frequency", term=term)[0][0]
        return self._frequencies[term]

    def scan(self, first: str, last: str, pattern: str, limit: int) -> list[Passage]:
        """The newest passages whose text holds both strings and matches the pattern. This reads every passage."""
        rows = self.tx.rows("questions/scan", first=first, last=last, pattern=pattern, most=limit, **self._published)
        return self.passages(row[0] for row in rows)

    def days(self, first: str, last: str) -> list[str]:
        """The terms of the days that have events, in order."""
        return sorted(row[0] for row in self.tx.rows("questions/days", first=day_term(first), last=day_term(last)))

    def passages(self, ids: Iterable[str]) -> list[Passage]:
        wanted = list(dict.fromkeys(ids))
        if missing := [key for key in wanted if key not in self._passages]:
            for row in self.tx.rows("questions/passages", ids=missing):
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
