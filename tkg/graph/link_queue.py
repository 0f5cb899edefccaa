"""Work that linking still has to do, kept in the graph so that it outlasts a crash.

A large batch is stored in one transaction and linked in the next. An import, a relink and an upgrade take many.
"""

import time
from collections.abc import Iterable

from tkg.graph import schema
from tkg.graph.database import Transaction

_ARRIVED, _DATED = "0", "1"
"""How a rank begins. The documents of an interrupted batch go first, in their order; all others go by date."""


def add_in_order(tx: Transaction, ids: Iterable[str]) -> None:
    now = time.time_ns()
    tx.add(schema.UNLINKED, [(id, f"{_ARRIVED}{now + place}") for place, id in enumerate(ids)])


def add_by_date(tx: Transaction, documents: Iterable[tuple[str, str | None]]) -> None:
    """Takes each document's id and publication date."""
    tx.add(schema.UNLINKED, [(id, _DATED + (published or "")) for id, published in documents])


def remove(tx: Transaction, ids: Iterable[str]) -> None:
    tx.remove(schema.UNLINKED, [(id,) for id in ids])


def first(tx: Transaction, limit: int) -> tuple[list[str], bool]:
    """The documents to link next, and whether they are those of an interrupted batch."""
    waiting = tx.rows("graph/unlinked", limit=limit)
    arrived = [id for id, rank in waiting if rank.startswith(_ARRIVED)]
    return arrived or [id for id, _ in waiting], bool(arrived)


def length(tx: Transaction) -> int:
    return int(tx.rows("graph/unlinked_count")[0][0])


def must_clear(tx: Transaction) -> bool:
    """Whether a relink has begun that has yet to remove the derived data and queue the documents."""
    return bool(tx.rows("graph/unfinished")[0][1])


def set_must_clear(tx: Transaction, value: bool) -> None:
    tx.update(schema.GRAPH, ["relink"], [("graph", value or None)])


def stored_dictionary(tx: Transaction) -> str | None:
    return next((text for (text,) in tx.rows("graph/dictionary")), None) or None
