"""Which items of a run are new, which revise a stored article, and which need no work.

`tkg.sources.identity` holds the rules. This module finds the documents to apply them to: those in the graph, and those
of the run that are not written yet.
"""

import logging
import pickle
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tkg.corrections import as_corrected
from tkg.graph import Database, documents, schema
from tkg.ingestion.jobs import Job
from tkg.ingestion.run_stats import NAMED_IN_WARNINGS, RunStats
from tkg.records import Document
from tkg.sources import Arrival, Reject, identity
from tkg.sources.items import printable

MOST_UNDER_A_KEY = 50
"""A link or a text that more documents share than this identifies none of them."""

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Revision:
    document: Document
    arrival: Arrival


@dataclass(frozen=True, slots=True)
class _Search:
    """An item, and where its article may be stored."""

    arrival: Arrival
    ids: tuple[str, str]
    """Its own id, and the one that it gets if another article has that."""
    keys: list[str]

    @classmethod
    def of(cls, arrival: Arrival) -> "_Search":
        ids = arrival.document.id, identity.separate_id(arrival.document)
        return cls(arrival, ids, identity.search_keys(arrival))


@dataclass(frozen=True, slots=True)
class _Lookup:
    """What the graph holds for a batch of items."""

    documents: dict[str, Document]
    unresolved: set[str]
    under_key: dict[str, list[str]]


class DuplicateTracker:
    """Turns items into jobs, for one round of a run after another.

    A revision waits until the round's sources have ended, and only an article's last version is written. So reading
    again a folder that holds several versions changes nothing.
    """

    def __init__(self, database: Database, stats: RunStats, resolve: bool) -> None:
        self._database, self._stats, self._resolve = database, stats, resolve
        self._memory = _Memory()
        self._unwritten: dict[str, Document] = {}
        self._unwritten_under: defaultdict[str, set[str]] = defaultdict(set)
        self._publishers: dict[str, str | None] = {}
        self._warned: Counter[str] = Counter()
        stats.finished = []

    def close(self) -> None:
        self._memory.close()
        self._stats.finished = None

    def choose(self, items: Sequence[Job | Reject | str]) -> Iterator[Job]:
        """The jobs that the items need. A string is one of `waiting()`."""
        items = [*self._forget_written(), *items]
        arrivals = [item.arrival for item in items if isinstance(item, Job) and item.arrival]
        searches, lookup = self._look_up(arrivals) if arrivals else ([], _Lookup({}, set(), {}))
        remaining = iter(searches)
        for item in items:
            if isinstance(item, Reject):
                self._stats.reject(item)
            elif isinstance(item, str):
                if revision := self._memory.release(item):
                    yield self._job(revision.document, revision.arrival, is_new=False)
            elif search := next(remaining):
                yield from self._place(search, lookup)
            else:
                self._stats.count("unchanged")
        self._write_publishers()

    def waiting(self) -> list[str]:
        """What is left for `choose` once the sources have ended: revisions, and articles whose id was taken."""
        return [*self._memory.held_ids(), *(job.document.id for job in self._stats.clashes)]

    def end_round(self) -> None:
        self._memory.round += 1
        for summary, count in self._warned.items():
            if count > NAMED_IN_WARNINGS:
                log.warning("%d more items %s", count - NAMED_IN_WARNINGS, summary)
        self._warned.clear()

    def _look_up(self, arrivals: list[Arrival]) -> tuple[list[_Search | None], _Lookup]:
        """Each item with the date that an editor gave it, or None if one removed it; and what they may match."""
        with self._database.reading() as tx:
            corrected = as_corrected(tx, [arrival.document for arrival in arrivals])
            searches = [
                _Search.of(replace(arrival, document=document)) if document else None
                for arrival, document in zip(arrivals, corrected, strict=True)
            ]
            found = documents.identified(tx, {key for search in searches if search for key in search.keys})
            under_key = {key: ids for key, ids in found.items() if len(ids) <= MOST_UNDER_A_KEY}
            stored = documents.texts(tx, set().union(*under_key.values(), *(each.ids for each in searches if each)))
            unresolved = {id for id, state in documents.states(tx, stored).items() if not state.resolved}
        return searches, _Lookup(stored, unresolved, under_key)

    def _place(self, search: _Search, lookup: _Lookup) -> Iterator[Job]:
        arrival, (own_id, separate_id) = search.arrival, search.ids
        ids = set(search.ids)
        for key in search.keys:
            unwritten = self._unwritten_under.get(key, ())
            ids.update(lookup.under_key.get(key, ()), unwritten if len(unwritten) <= MOST_UNDER_A_KEY else ())
        written = {i: known for i in sorted(ids) if (known := self._unwritten.get(i) or lookup.documents.get(i))}
        held = {i: revision for i in written if (revision := self._memory.held(i))}
        latest = written | {i: revision.document for i, revision in held.items()}
        side_by_side = {i for i in written if self._memory.met_this_round(arrival.source, i)}

        match = identity.find_article(arrival, list(latest.values()), side_by_side)
        replaced = [written[i] for i in held if written[i].text == arrival.document.text != latest[i].text]
        if match is None and (match := identity.find_article(arrival, replaced, set())):
            # What was taken for its revision stands beside it in the source, and so is another article.
            self._memory.release(match.id)
            yield from self._revise(arrival, match, match, lookup)
            yield from self._place(_Search.of(held[match.id].arrival), lookup)
        elif match := match or (latest.get(separate_id) if arrival.origin != "caller" else None):
            yield from self._revise(arrival, match, written[match.id], lookup)
        else:
            document = replace(arrival.document, id=separate_id if own_id in written else own_id)
            if own_id in written:
                message = f"the id {own_id} belongs to another article, so this one is stored as {separate_id}"
                self._warn(arrival, message, "had the id of another article, and were given their own")
            self._meet(arrival, document.id)
            yield self._job(document, arrival, is_new=True)

    def _revise(self, arrival: Arrival, latest: Document, written: Document, lookup: _Lookup) -> Iterator[Job]:
        """`latest` is the article with the revision that waits for it, and `written` without."""
        # A polled source that still says what it said before does not undo a revision from another.
        is_old_news = self._meet(arrival, latest.id)
        document, flaw = (latest, None) if is_old_news else identity.merge(arrival, latest)
        if flaw:
            message = f"{latest.id} keeps its stored text, since {flaw}; delete the document first to replace it"
            self._warn(arrival, message, "were worse than the stored text, which was kept")
        if latest is not written:
            self._stats.count("unchanged")
            if document == latest:
                return
            self._memory.release(latest.id)
        if replace(document, publisher=written.publisher) == written:
            yield from self._keep(document, arrival, written, lookup)
        elif arrival.origin == "caller" or (arrival.is_live and not identity.is_part_of(document, written)):
            yield self._job(document, arrival, is_new=False)
        else:
            self._memory.hold(_Revision(document, arrival))

    def _keep(self, document: Document, arrival: Arrival, written: Document, lookup: _Lookup) -> Iterator[Job]:
        """The stored analysis holds. It may yet lack its order, or its publisher."""
        pending = []
        if document.id not in self._unwritten:
            if document != written:
                self._publishers[document.id] = document.publisher
            if self._resolve and document.id in lookup.unresolved:
                with self._database.reading() as tx:
                    pending = documents.load(tx, [document.id])
        if not pending:
            self._stats.count("unchanged")
        for analysis in pending:
            self._remember(analysis.document)
            yield Job(analysis, arrival.place, "unchanged", from_graph=True)

    def _write_publishers(self) -> None:
        if rows := list(self._publishers.items()):
            self._database.write(lambda tx: tx.update(schema.DOCUMENT, ("publisher",), rows))
            self._publishers.clear()

    def _meet(self, arrival: Arrival, document_id: str) -> bool:
        if arrival.is_live and document_id != arrival.document.id:
            self._stats.counts.stored_as[arrival.place] = document_id
        return self._memory.meet(arrival, document_id)

    def _job(self, document: Document, arrival: Arrival, is_new: bool) -> Job:
        self._remember(document)
        self._publishers.pop(document.id, None)
        self._stats.check_date(document)
        must_be_new = is_new and arrival.origin != "caller"
        return Job(document, arrival.place, "new" if is_new else "revised", must_be_new=must_be_new, arrival=arrival)

    def _remember(self, document: Document) -> None:
        self._forget(document.id)
        self._unwritten[document.id] = document
        for key in identity.keys(document):
            self._unwritten_under[key].add(document.id)

    def _forget(self, document_id: str) -> None:
        if document := self._unwritten.pop(document_id, None):
            for key in identity.keys(document):
                self._unwritten_under[key].discard(document_id)
                if not self._unwritten_under[key]:
                    del self._unwritten_under[key]

    def _forget_written(self) -> list[Job]:
        """Leave to the graph what the writer is done with. Returns the jobs that it handed back."""
        finished, clashes = self._stats.finished or [], self._stats.clashes
        self._stats.finished, self._stats.clashes = [], []
        for job in (*finished, *clashes):
            if self._unwritten.get(job.document.id) == job.document:
                self._forget(job.document.id)
        for job in clashes:
            self._memory.forget(job.document.id)
        return clashes

    def _warn(self, arrival: Arrival, message: str, summary: str) -> None:
        self._warned[summary] += 1
        if self._warned[summary] <= NAMED_IN_WARNINGS:
            log.warning("%s: %s", arrival.place, printable(message))


class _Memory:
    """What each source has given, and the revisions that wait. SQLite moves them to a temporary file as they grow."""

    def __init__(self) -> None:
        self.round = 0
        self._store = sqlite3.connect("")
        self._store.executescript("""
            PRAGMA journal_mode = OFF;
            CREATE TABLE met (id TEXT, source INT, version INT, round INT, PRIMARY KEY (id, source)) WITHOUT ROWID;
            CREATE TABLE held (id TEXT UNIQUE, revision BLOB);
        """)

    def close(self) -> None:
        self._store.close()

    def meet(self, arrival: Arrival, id: str) -> bool:
        """Note that a source gave this article. Returns whether it gave the same version in an earlier round."""
        key, version = (id, hash(arrival.source)), hash(arrival.document)
        before = self._store.execute("SELECT version, round FROM met WHERE id = ? AND source = ?", key).fetchone()
        self._store.execute("INSERT OR REPLACE INTO met VALUES (?, ?, ?, ?)", (*key, version, self.round))
        return bool(before) and before[0] == version and before[1] < self.round

    def met_this_round(self, source: str, id: str) -> bool:
        query = "SELECT 1 FROM met WHERE id = ? AND source = ? AND round = ?"
        return bool(self._store.execute(query, (id, hash(source), self.round)).fetchone())

    def forget(self, id: str) -> None:
        self._store.execute("DELETE FROM met WHERE id = ?", (id,))

    def hold(self, revision: _Revision) -> None:
        self._store.execute("INSERT INTO held VALUES (?, ?)", (revision.document.id, pickle.dumps(revision)))

    def held(self, id: str) -> _Revision | None:
        row = self._store.execute("SELECT revision FROM held WHERE id = ?", (id,)).fetchone()
        return row and pickle.loads(row[0])

    def held_ids(self) -> list[str]:
        return [id for (id,) in self._store.execute("SELECT id FROM held ORDER BY rowid")]

    def release(self, id: str) -> _Revision | None:
        revision = self.held(id)
        self._store.execute("DELETE FROM held WHERE id = ?", (id,))
        return revision
