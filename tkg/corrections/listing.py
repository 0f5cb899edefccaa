"""Corrections as users read them: in a list, and as training data."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from tkg.corrections.entries import Corrected
from tkg.corrections.ledger import Ledger
from tkg.graph import Database, documents


def list_corrections(db: Database, document: str | None = None) -> list[Corrected]:
    """In the order in which they were made. A document's include those of others that name or date its events."""
    with db.reading() as tx:
        entries = list(Ledger(tx))
        if document is not None:
            entries = [
                entry
                for entry in entries
                if document in (entry.document, *(anchor.document for anchor in (*entry.anchors, *entry.members)))
            ]
            if not entries and not documents.states(tx, [document]):
                documents.load_one(tx, document)
    return [entry.shown() for entry in entries]


def training_corpus(db: Database) -> Iterator[dict[str, Any]]:
    """Each document with corrected events, dates or order, as a line of a labelled corpus."""
    from tkg import ordering  # Listing does without the solver.
    from tkg.output import to_json

    teaching: dict[str, list[Corrected]] = {}
    for correction in list_corrections(db):
        if correction.kind in ("order", "date", "add", "remove") and not correction.dormant:
            teaching.setdefault(correction.document, []).append(correction)
    for analysis in documents.walk(db, sorted(teaching)):
        record = to_json(analysis if analysis.resolved else ordering.resolve(analysis))
        yield record | {"corrections": list(map(asdict, teaching[analysis.document.id]))}
