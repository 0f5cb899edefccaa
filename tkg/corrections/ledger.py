"""The stored corrections of a graph, read for one transaction and written back where they changed."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING

from tkg.corrections.entries import Entry
from tkg.errors import DatabaseError
from tkg.graph import Transaction
from tkg.graph.correction_schema import CORRECTION_LOG
from tkg.graph.documents import node_id
from tkg.graph.packing import pack, unpack
from tkg.records import Analysis

if TYPE_CHECKING:
    from pydantic import TypeAdapter


@dataclass(slots=True)
class Log:
    """The corrections of one document."""

    count: int = 0
    """How many it has ever had, so that no id is given twice."""
    entries: list[Entry] = field(default_factory=list)
    applied: str | None = None
    """A digest of the corrected analysis, where corrections changed its events or times."""


class Ledger:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx
        self._stored: dict[str, str] = dict(tx.rows("corrections/entries"))  # type: ignore[arg-type]
        self._originals: dict[str, str | None] = {}
        self.logs: dict[str, Log] = {}
        for document, text in self._stored.items():
            try:
                self.logs[document] = read_log(text)
            except (ValueError, TypeError) as error:
                raise DatabaseError(f"the corrections of {document} are damaged; import them from an export") from error

    def __iter__(self) -> Iterator[Entry]:
        """Every correction, in the order in which they were made."""
        entries = (entry for log in self.logs.values() for entry in log.entries)
        return iter(sorted(entries, key=lambda entry: (entry.sequence, entry.id)))

    def log(self, document: str) -> Log:
        return self.logs.setdefault(document, Log())

    def next_id(self, document: str) -> str:
        return node_id(document, f"c{self.logs.get(document, Log()).count + 1}")

    def add(self, entry: Entry) -> None:
        """Keep a correction, under a new id if another has its own."""
        log = self.log(entry.document)
        if any(other.id == entry.id for other in log.entries):
            entry.id = self.next_id(entry.document)
        entry.sequence = entry.sequence or max((other.sequence for other in self), default=0) + 1
        log.count = max(log.count, entry.number)
        log.entries.append(entry)

    def remove(self, entry: Entry) -> None:
        self.logs[entry.document].entries.remove(entry)

    def original(self, document: str) -> str | None:
        if document in self._originals:
            return self._originals[document]
        return next((packed for (packed,) in self._tx.rows("corrections/original", id=document)), None)

    def keep_original(self, document: str, packed: str | None, applied: str | None) -> None:
        if packed or document in self.logs:
            self._originals[document] = packed
            self.log(document).applied = applied

    def save(self) -> None:
        texts = {
            document: _adapter().dump_json(log, exclude_defaults=True).decode() for document, log in self.logs.items()
        }
        changed = [(document, text) for document, text in texts.items() if self._stored.get(document, text) != text]
        new = [(id, text, self._originals.pop(id, None)) for id, text in texts.items() if id not in self._stored]
        self._tx.update(CORRECTION_LOG, ["entries"], changed)
        self._tx.update(CORRECTION_LOG, ["original"], list(self._originals.items()))
        self._tx.add(CORRECTION_LOG, new)
        self._stored, self._originals = texts, {}


def packed(analysis: Analysis) -> str:
    from tkg.graph import export_lines  # Questions do without its imports.

    return pack(export_lines.dumps(analysis))


def unpacked(text: str) -> Analysis:
    from tkg.graph import export_lines

    return export_lines.loads(unpack(text))


def read_log(text: str) -> Log:
    """Raises ValueError for anything but a document's corrections."""
    log = _adapter().validate_json(text)
    for entry in log.entries:
        if not 0 < entry.number <= log.count or len(entry.anchors) < _NAMED.get(entry.kind, 1):
            raise ValueError(f"the correction {json.dumps(entry.id)} is incomplete")
    return log


_NAMED = {"order": 2, "join": 2, "published": 0, "remove_document": 0}
"""How many events a kind of correction names, where that is not one."""


@cache
def _adapter() -> "TypeAdapter[Log]":
    from pydantic import TypeAdapter  # A graph with no corrections does without it, and it is slow to import.

    return TypeAdapter(Log)
