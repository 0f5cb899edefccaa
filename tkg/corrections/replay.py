"""Bringing a graph into line with its corrections, after they or the articles have changed."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from tkg import linking
from tkg.corrections import articles
from tkg.corrections.anchors import anchors_of, is_about
from tkg.corrections.clusters import Clusters
from tkg.corrections.entries import Anchor, Entry
from tkg.corrections.ledger import Ledger, packed, unpacked
from tkg.corrections.redating import republished
from tkg.graph import Transaction, documents
from tkg.graph.documents import node_id, split_id
from tkg.ordering.corrections import corrected_events
from tkg.pairs import Relations
from tkg.records import Analysis, DateCorrection

REGROUPING = ("join", "split", "move")
PAGE = 50
"""How many documents are held in memory, and written, at once."""


class Replay:
    """One transaction's work on corrections. Change `ledger`, then call `run` with the documents concerned."""

    def __init__(self, tx: Transaction, linker: linking.Linker, ledger: Ledger) -> None:
        self.tx, self.linker, self.ledger = tx, linker, ledger
        self.clusters = Clusters(tx, linker)
        self.conflicts: list[list[str]] = []
        """The ids of each set of corrections that could not hold together."""
        self.published: dict[str, str | None] = {}
        """Publication dates that go back to what the source gave."""
        self._refused: set[str] = set()
        self._relinked = False
        self._dates = self._shared_dates()

    def run(self, changed: Collection[str], *, regroup: bool = True, resolve: Collection[str] = ()) -> None:
        """Apply the corrections of some documents, and of the clusters that they report.

        `regroup` says that the documents were linked anew. Those in `resolve` are resolved even if they were pending.
        """
        named = {document for entry in self.ledger for document in entry.documents} | self.ledger.logs.keys()
        named |= {id for id, state in documents.states(self.tx, changed).items() if state.corrected}
        self._rewrite(named.intersection(changed), resolve)
        concerned = [entry for entry in self.ledger if not entry.documents.isdisjoint(changed)]
        for entry in concerned:
            if entry.kind in REGROUPING or entry.document in changed:
                entry.dormant = self._is_dormant(entry)
        # A date holds its cluster together, but gives way to the joins and splits.
        for kinds in (("date",), REGROUPING) if regroup or self._relinked else ():
            for entry in concerned:
                if entry.kind in kinds and not entry.dormant:
                    self.clusters.apply(entry, self.later_than(entry))
        self._share_dates()
        self.ledger.save()

    def later_than(self, entry: Entry) -> list[Entry]:
        return [other for other in self.ledger if other.sequence > entry.sequence]

    def anchors(self, events: Iterable[str]) -> list[Anchor]:
        """Anchors for stored events, in the order of their whole ids."""
        grouped = groupby(sorted(map(split_id, events)), key=lambda parts: parts[0])
        wanted = {document: {local for _, local in parts} for document, parts in grouped}
        anchors = []
        for analysis in documents.load(self.tx, wanted, pairs=False):
            chosen = wanted[analysis.document.id]
            anchors += anchors_of(analysis, [e for e in (*analysis.events, *analysis.title_events) if e.id in chosen])
        return anchors

    def adopt(self, ids: Iterable[str]) -> None:
        """Enter in the ledger the corrections that only their documents hold, as in a graph or export of format 1."""
        for analysis in documents.load(self.tx, ids, pairs=False):
            id = analysis.document.id
            known = {replace(one, id="") for one in articles.constraints(id, list(self.ledger))}
            events = {event.id: event for event in (*analysis.events, *analysis.title_events)}
            for correction in analysis.corrections:
                named = [events[event] for event in corrected_events(correction) if event in events]
                if "#" in correction.id or replace(correction, id="") in known or not named:
                    continue
                local = correction.id if correction.id[1:].isdecimal() else split_id(self.ledger.next_id(id))[1]
                entry = Entry(node_id(id, local), "order", version_of(analysis), anchors=anchors_of(analysis, named))
                if isinstance(correction, DateCorrection):
                    entry.kind, entry.value = "date", correction.value
                    entry.earliest, entry.latest = correction.earliest, correction.latest
                else:
                    entry.value = correction.relation
                self.ledger.add(entry)

    def put(self, analysis: Analysis) -> None:
        """Store and link a document that the graph does not hold."""
        self._relinked = True
        documents.store(self.tx, [analysis])
        if analysis.resolved:
            self.linker.link(self.tx, [linking.prepare(analysis)])

    def take_out(self, document: str) -> None:
        self.linker.unlink(self.tx, [document])
        documents.delete(self.tx, [document])

    def _rewrite(self, ids: Iterable[str], resolve: Collection[str] = ()) -> None:
        """Make each stored document what its corrections make of the model's own analysis."""
        ordered = sorted(ids)
        entries_of = defaultdict(list)
        for entry in self.ledger:
            for id in entry.documents:
                entries_of[id].append(entry)
        for start in range(0, len(ordered), PAGE):
            page = ordered[start : start + PAGE]
            found = {analysis.document.id: analysis for analysis in documents.load(self.tx, page)}
            changes = []
            for id in page:
                if id not in found or self._is_removed(found[id], entries_of[id]):
                    for anchor in (one for entry in entries_of[id] for one in entry.all_anchors if one.document == id):
                        anchor.found, anchor.event = False, None
                elif corrected := self._corrected(found[id], entries_of[id], id in resolve):
                    changes.append((found[id], corrected))
            self._write(changes)

    def _corrected(self, stored: Analysis, entries: Sequence[Entry], resolve: bool) -> Analysis | None:
        """What a document should be, or None if it is that already."""
        id = stored.document.id
        original = self._original(stored)
        edited = articles.with_corrected_events(original, entries)
        constraints = list(articles.constraints(id, entries))
        corrected = articles.constrained(edited, constraints)
        resolve = resolve and not stored.resolved
        if _digest(corrected) == _digest(stored) and corrected.corrections == stored.corrections and not resolve:
            return None
        solved, conflicts = articles.resolved(replace(edited, inference=stored.inference), constraints)
        for conflict in conflicts:
            self.conflicts.append([one.id if "#" in one.id else node_id(id, one.id) for one in conflict])
            self._refused.add(node_id(id, conflict[-1].id))
        if stored.resolved or resolve:
            corrected = solved
        else:
            corrected = replace(articles.constrained(edited, solved.corrections), inference=None, relations=Relations())
        unchanged = _digest(corrected) == _digest(original)
        self.ledger.keep_original(id, *((None, None) if unchanged else (packed(original), _digest(corrected))))
        return corrected

    def _is_removed(self, stored: Analysis, entries: Sequence[Entry]) -> bool:
        """Take a document out if an editor has removed it."""
        id = stored.document.id
        for entry in entries:
            if entry.kind == "remove_document" and entry.document == id:
                entry.dormant = not is_about(entry, stored.document)
                if not entry.dormant:
                    self.take_out(id)
                    return True
        return False

    def _original(self, stored: Analysis) -> Analysis:
        """The model's own analysis: the one kept, or the stored one if that is new since corrections were applied."""
        id = stored.document.id
        original = replace(stored, corrections=())
        log = self.ledger.logs.get(id)
        if log and log.applied:
            if log.applied == _digest(stored) and (kept := self.ledger.original(id)):
                original = unpacked(kept)
            else:
                self.ledger.keep_original(id, None, None)
        return republished(original, self.published.pop(id, original.document.published))

    def _write(self, changes: Sequence[tuple[Analysis, Analysis]]) -> None:
        """Store corrected analyses in place of the stored ones. Only one whose events changed is linked again."""
        redated = []
        for stored, corrected in changes:
            if _linked_part(stored) == _linked_part(corrected):
                redated.append((stored, corrected))
                continue
            id = stored.document.id
            places = self.clusters.places_in(id)
            self.take_out(id)
            self.put(corrected)
            # Another publication date may rightly put its events into other clusters.
            if stored.document == corrected.document:
                self.clusters.put_back(id, places)
        if retimed := [corrected for stored, corrected in redated if stored.times != corrected.times]:
            documents.write_times(self.tx, retimed)
        documents.write_order(self.tx, [corrected for _, corrected in redated])
        if resolved := [corrected for _, corrected in redated if corrected.resolved]:
            self.linker.refresh(self.tx, resolved)

    def _is_dormant(self, entry: Entry) -> bool:
        if entry.kind in ("published", "remove_document"):
            return entry.dormant
        if entry.kind == "remove":
            return not entry.anchors[0].found
        if entry.kind in REGROUPING:
            sides = [entry.members] if entry.kind == "move" else [entry.members, entry.targets]
            return not all(any(anchor.event for anchor in side) for side in sides)
        events = {anchor.event for anchor in entry.anchors} - {None}
        return len(events) < len(entry.anchors) or entry.id in self._refused

    def _share_dates(self) -> None:
        """Give each corrected date to the reports that its cluster has now, and take it from those that left."""
        before = self._shared_dates()
        for entry in self.ledger:
            if entry.shares_its_date and (place := self.clusters.place(entry.anchors[0].node)):
                members = set(self.clusters.members(place.cluster)) - {entry.anchors[0].node}
                kept = {anchor.node: anchor for anchor in entry.members if anchor.node in members}
                anchors = [*kept.values(), *self.anchors(members - kept.keys())]
                entry.members = sorted(anchors, key=lambda anchor: (anchor.document, anchor.in_title, anchor.start))
        after = self._shared_dates()
        self._rewrite({split_id(event)[0] for _, event in (self._dates ^ after) | (before ^ after)})
        self._dates = after

    def _shared_dates(self) -> set[tuple[str, str]]:
        dates = (entry for entry in self.ledger if entry.shares_its_date)
        return {(entry.id, member.node) for entry in dates for member in entry.members if member.node}


def version_of(analysis: Analysis) -> str:
    return documents.version(documents.fingerprint(analysis.document), analysis.model)


def _linked_part(analysis: Analysis) -> object:
    """What decides which events linking puts into clusters."""
    events = [(event.id, event.start, event.end) for event in (*analysis.events, *analysis.title_events)]
    return analysis.document, events, analysis.resolved


def _digest(analysis: Analysis) -> str:
    """Equal for analyses that differ at most in what resolving sets."""
    events = [(e.id, e.start, e.end, e.linked_time) for e in (*analysis.events, *analysis.title_events)]
    times = [(time.id, time.start, time.value, time.earliest, time.latest) for time in analysis.times]
    return hashlib.blake2b(repr((version_of(analysis), events, times)).encode(), digest_size=12).hexdigest()
