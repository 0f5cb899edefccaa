"""Linking documents that are stored already: after an import, an upgrade or a crash, or all of them anew."""

import logging
import threading
from collections.abc import Callable, Iterable
from functools import partial

from tkg import corrections, linking
from tkg.corrections.messages import WENT_DORMANT
from tkg.errors import DatabaseError
from tkg.graph import Database, Transaction, documents, link_queue, schema
from tkg.graph.stats import stats
from tkg.ingestion.run_stats import OnProgress
from tkg.ingestion.tasks import Failure
from tkg.zh.dictionary import load_dictionary

_PAIRS_A_DOCUMENT = 2_000
"""About how many edges join the events of one article."""
_SMALLEST_PAGE = 50

log = logging.getLogger(__name__)

Corrections = Callable[[Transaction, linking.Linker], list[corrections.Corrected]]


def begin_relink(database: Database, dictionary: str | None = None) -> None:
    """From here on the graph itself records what is left to do, so any later command can finish it."""

    def begin(tx: Transaction) -> None:
        if dictionary is not None:
            linking.set_dictionary(tx, dictionary)
        link_queue.set_must_clear(tx, True)

    database.write(begin)


def use_dictionary(database: Database, dictionary: str, *, replace: bool = True) -> None:
    """Give the graph a user's dictionary. Any documents were linked by another, so they are linked again."""
    with database.reading() as tx:
        stored = link_queue.stored_dictionary(tx)
    if stored and not replace:
        if stored != dictionary:
            log.warning("the graph keeps its own dictionary, which differs from the export's")
    elif (stored or "") != dictionary:
        if stats(database)["documents"]:
            log.info("the dictionary has changed, so the stored articles are linked again")
        begin_relink(database, dictionary)
        finish_linking(database)


def _reapply_all(tx: Transaction, linker: linking.Linker) -> list[corrections.Corrected]:
    return corrections.reapply(tx, linker, None)


def finish_linking(
    database: Database,
    *,
    on_progress: OnProgress | None = None,
    stop: threading.Event | None = None,
    wait: float | None = None,
    everything: bool = False,
    correct: Corrections = _reapply_all,
) -> int:
    """Link the documents that wait for it, and return their number.

    `correct` applies the whole graph's corrections in the last transaction, if documents were linked in order of date
    or the caller has changed `everything`.
    """
    with database.reading() as tx:
        must_clear = link_queue.must_clear(tx)
    while must_clear and not database.write(_clear, wait):
        pass
    with database.reading() as tx:
        total = link_queue.length(tx)
    linker, count = linking.Linker(), 0
    while not (stop and stop.is_set()):
        with database.reading() as tx:
            ids, arrived = link_queue.first(tx, max(database.batch_pairs // _PAIRS_A_DOCUMENT, _SMALLEST_PAGE))
        if not ids:
            if everything or must_clear:
                report_dormant(database.write(lambda tx: correct(tx, linker), wait))
            break
        emptied = _link(database, linker, ids, None if arrived else correct, wait)
        everything, must_clear = everything and not emptied, must_clear and not emptied
        count += len(ids)
        if on_progress:
            on_progress(count, max(total, count))
    return count


def report_dormant(dormant: Iterable[corrections.Corrected]) -> None:
    for correction in dormant:
        log.warning("%s", WENT_DORMANT.format(id=correction.id, description=correction.description))


def _clear(tx: Transaction) -> bool:
    """Remove derived data, as much as one transaction should. With the last of it, queue every document."""
    if link_queue.must_clear(tx):
        if not (tx.clear(schema.UNLINKED) and linking.clear(tx)):
            return False
        link_queue.add_by_date(tx, map(tuple, tx.rows("graph/resolved_documents")))
        link_queue.set_must_clear(tx, False)
    return True


def _link(
    database: Database, linker: linking.Linker, ids: list[str], correct: Corrections | None, wait: float | None
) -> bool:
    """Link some waiting documents. Returns whether they were the last, so that `correct` has been run."""
    try:
        states: dict[str, documents.State] = {}
        articles: dict[str, linking.Article] = {}
        for page in documents.pages(database, ids):
            with database.reading() as tx:
                states |= documents.states(tx, page)
                dictionary = load_dictionary(link_queue.stored_dictionary(tx))
                analyses = documents.load(tx, page, candidates=False)
            articles |= {analysis.document.id: linking.prepare(analysis, dictionary) for analysis in analyses}
        emptied, dormant = database.write(partial(_link_prepared, linker, ids, states, articles, correct), wait)
    except Exception as error:
        if isinstance(error, DatabaseError) and not isinstance(error, documents.DamagedError):
            raise
        # The transaction is undone; halving finds the document at fault and keeps the others.
        if len(ids) > 1:
            _link(database, linker, ids[: len(ids) // 2], correct, wait)
            return _link(database, linker, ids[len(ids) // 2 :], correct, wait)
        emptied, dormant = database.write(partial(_link_prepared, linker, ids, None, {}, correct), wait)
        log.error("%s is stored, but cannot be linked: %s", ids[0], Failure.of(error).reason)
    report_dormant(dormant)
    return emptied


def _link_prepared(
    linker: linking.Linker,
    ids: list[str],
    states: dict[str, documents.State] | None,
    articles: dict[str, linking.Article],
    correct: Corrections | None,
    tx: Transaction,
) -> tuple[bool, list[corrections.Corrected]]:
    """If another writer has changed one of the documents since it was read, nothing is done: they are read again."""
    waiting = tx.existing(schema.UNLINKED, ids)
    if states is not None and documents.states(tx, ids) != states:
        return False, []
    linker.link(tx, [articles[id] for id in waiting if id in articles])
    link_queue.remove(tx, waiting)
    if correct is None:
        return False, corrections.reapply(tx, linker, waiting)
    return (False, []) if link_queue.length(tx) else (True, correct(tx, linker))
