"""What ingesting, deleting, relinking and importing call, so that corrections outlast them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from tkg.corrections.entries import Corrected, Entry
from tkg.corrections.ledger import Ledger, read_log, unpacked
from tkg.errors import InputError
from tkg.graph import Transaction, documents
from tkg.graph.database import Row
from tkg.graph.rows import DAMAGE
from tkg.records import Document

if TYPE_CHECKING:
    from tkg.corrections.replay import Replay
    from tkg.linking import Linker


def as_corrected(tx: Transaction, incoming: Sequence[Document]) -> list[Document | None]:
    """Articles from a source with their corrected publication dates, and None for each that an editor removed."""
    entries = [entry for entry in Ledger(tx) if entry.article]
    if not entries:
        return list(incoming)
    from tkg.corrections.anchors import is_about

    def corrected(document: Document) -> Document | None:
        for entry in entries:
            if entry.kind == "remove_document" and is_about(entry, document):
                return None
            if entry.kind == "published" and is_about(entry, document):
                document = replace(document, published=entry.value)
        return document

    return [corrected(document) for document in incoming]


def reapply(tx: Transaction, linker: "Linker", ids: Collection[str] | None) -> list[Corrected]:
    """Apply the corrections to documents that were just stored and linked, or with None to the whole graph.

    Returns those that have become dormant. Calling it again changes nothing.
    """
    return _reapply(tx, linker, Ledger(tx), ids)


def forget(tx: Transaction, linker: "Linker", ids: Collection[str]) -> list[str]:
    """Drop the corrections of documents that were deleted, and the kept text of any that an editor had removed.

    Returns the ids of those removed ones.
    """
    ledger = Ledger(tx)
    if not ledger.logs:
        return []
    removed = [entry.document for entry in ledger if entry.kind == "remove_document" and entry.document in ids]
    replay = _replay(tx, linker, ledger)
    for id in ledger.logs.keys() & set(ids):
        ledger.logs[id].entries.clear()
        ledger.keep_original(id, None, None)
    for entry in ledger:
        # A deleted article's sentences must not stay behind in the corrections of others.
        for anchor in entry.all_anchors:
            if anchor.document in ids:
                anchor.context, anchor.rivals = replace(anchor.context, lead="", sentence="", previous=""), []
    replay.run(ids, regroup=False)
    return removed


def check_export(rows: Iterable[Row]) -> None:
    """Raise InputError unless these are an export's correction logs."""
    for row in rows:
        try:
            id, text, original = row
            entries = read_log(text).entries
            removed = (entry.previous for entry in entries if entry.kind == "remove_document")
            documents_held = [unpacked(one or "").document.id for one in (*removed, *filter(None, [original]))]
            if {*documents_held, *(entry.document for entry in entries)} - {id}:
                raise ValueError("they name another document")
        except DAMAGE as error:
            raise InputError(f"the export's corrections are damaged: {row!r:.60}") from error


def restore(tx: Transaction, linker: "Linker", rows: Iterable[Row]) -> list[Corrected]:
    """Take in the checked correction logs of an export whose documents were just stored. Corrections made here stay."""
    ledger = Ledger(tx)
    for id, text, original in rows:
        log = read_log(text)
        own, ledger.logs[id] = ledger.log(id), log
        log.count = max(log.count, own.count)
        ledger.keep_original(id, original, log.applied)
        for entry in own.entries:
            if _meaning(entry) not in map(_meaning, log.entries):
                ledger.add(entry)
    return _reapply(tx, linker, ledger, None)


def _reapply(tx: Transaction, linker: "Linker", ledger: Ledger, ids: Collection[str] | None) -> list[Corrected]:
    if ids is None:
        corrected = documents.ids(tx, corrected=True)
    elif ledger.logs:
        corrected = [id for id, state in documents.states(tx, ids).items() if state.corrected]
    else:
        return []
    if not corrected and not ledger.logs:
        return []
    dormant = {entry.id for entry in ledger if entry.dormant}
    replay = _replay(tx, linker, ledger)
    replay.adopt(corrected)
    named = {document for entry in ledger for document in entry.documents}
    replay.run({*corrected, *(named | ledger.logs.keys() if ids is None else ids)})
    return [entry.shown() for entry in ledger if entry.dormant and entry.id not in dormant]


def _replay(tx: Transaction, linker: "Linker", ledger: Ledger) -> "Replay":
    from tkg.corrections.replay import Replay  # It loads the solver.

    return Replay(tx, linker, ledger)


def _meaning(entry: Entry) -> object:
    return entry.kind, entry.value, [(anchor.document, anchor.words, anchor.start) for anchor in entry.anchors]
