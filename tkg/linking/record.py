"""The graph's one record of what derived its links, and how to clear them."""

from typing import NamedTuple

from tkg.graph import Transaction, linked_schema
from tkg.graph.linked_schema import LINKING
from tkg.graph.schema import ENTITY, SAME_AS
from tkg.zh.dictionary import load_dictionary

LINKER = "2"
"""Raise it when the same documents would be linked otherwise. A graph is then linked again when it is next opened."""


class LinkingRecord(NamedTuple):
    linker: str = LINKER
    dictionary: str | None = None
    stamp: str = ""
    """A digest of all changes so far."""
    clock: int = 0


def read_record(tx: Transaction) -> LinkingRecord:
    return next(map(LinkingRecord._make, tx.rows("linking/record")), LinkingRecord())


def write_record(tx: Transaction, record: LinkingRecord) -> None:
    row = "linking", *record
    if tx.rows("linking/record"):
        tx.update(LINKING, LinkingRecord._fields, [row])
    else:
        tx.add(LINKING, [row])


def set_dictionary(tx: Transaction, text: str | None) -> bool:
    """Keep a user's dictionary with the graph. If this returns True it is another, and the graph needs a `relink`."""
    record = read_record(tx)
    if (record.dictionary or "") == load_dictionary(text).text:
        return False
    write_record(tx, record._replace(dictionary=text or None, stamp=f"{record.stamp} dictionary"))
    return True


def clear(tx: Transaction) -> bool:
    """Remove derived data but for the dictionary and the clock. Call it in new transactions until it returns True."""
    if not tx.clear(*linked_schema.EDGES, *(table for table in linked_schema.NODES if table is not LINKING)):
        return False
    tx.remove(SAME_AS, tx.rows("linking/links_across_documents"))
    tx.remove(ENTITY, tx.rows("linking/unused_entities"))
    tx.update(ENTITY, ["kind"], [(name, None) for (name,) in tx.rows("linking/named_entities")])
    record = read_record(tx)
    write_record(tx, record._replace(linker=LINKER, stamp=f"cleared at {record.clock}"))
    return True
