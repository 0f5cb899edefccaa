"""Making and undoing corrections. Each function is one write transaction, so a refused correction changes nothing."""

from collections.abc import Collection, Iterable, Sequence
from typing import NoReturn

from tkg.corrections import messages, plausibility
from tkg.corrections.anchors import anchors_of, profile_of
from tkg.corrections.clusters import Place
from tkg.corrections.entries import Anchor, Corrected, Entry, Kind
from tkg.corrections.ledger import Ledger, packed, unpacked
from tkg.corrections.replay import REGROUPING, Replay, version_of
from tkg.errors import ConflictError, NotFoundError, StaleError, UsageError
from tkg.graph import Transaction, documents
from tkg.graph.documents import node_id, split_id
from tkg.linking import Linker
from tkg.ordering.rules import first_mentions
from tkg.records import LABELS, Analysis, Event, EventType, Status
from tkg.times import read_period
from tkg.times.interval import Interval

LONGEST_WORDS = 30
WITNESSES = 3
"""By how many of its reports a cluster or a story is known again."""


class Editor:
    """The corrections that a user can make, in one transaction.

    `versions` are those of the articles as the user saw them; with none, the stored articles are taken as they are.
    """

    def __init__(self, tx: Transaction, versions: Collection[str] = ()) -> None:
        self._tx = tx
        self._versions = versions
        self._ledger = Ledger(tx)
        self._replay = Replay(tx, Linker(), self._ledger)
        self._clusters = self._replay.clusters

    def order(self, a: str, relation: str, b: str) -> Corrected:
        label = relation.upper()
        if label not in LABELS:
            raise UsageError(messages.UNKNOWN_RELATION.format(relation=relation, choices=", ".join(LABELS)))
        first, second = self._event(a), self._event(b)
        if first == second:
            raise UsageError(messages.ONE_EVENT)
        first, second = self._in_one_text(first, second)
        entry = self._entry("order", [first, second], value=label)
        return self._same(entry) or self._add(entry)

    def date(self, event: str, date: str, ask_first: bool) -> Corrected:
        event = self._event(event)
        analysis, told = self._load(event)
        period = read_period(date, analysis.document.published)
        if period is None:
            raise UsageError(messages.BAD_DATE.format(date=date))
        entry = self._entry("date", [event], value=period.value, earliest=period.earliest, latest=period.latest)
        dates = self._dates_of(self._reports(event))
        for other in dates:
            if Interval.of(other) == Interval.of(entry):
                return other.shown()
        if ask_first:
            plausibility.check_date(analysis, told, period)
        if apart := [other for other in dates if not Interval.of(other).overlaps(Interval.of(entry))]:
            _refuse(entry, apart)
        return self._add(entry)

    def published(self, document: str, date: str, ask_first: bool) -> Corrected:
        analysis = documents.load_one(self._tx, document)
        period = read_period(date, analysis.document.published)
        if period is None or not Interval.of(period).day:
            raise UsageError(messages.BAD_PUBLISHED.format(date=date))
        value = period.value if period.unit in ("minute", "second") else period.earliest[: len("2008-05-12")]
        entry = self._about(analysis, "published", value=value, previous=analysis.document.published)
        if same := self._same(entry):
            return same
        self._check_version(document)
        if ask_first:
            plausibility.check_published(value)
        if earlier := [other for other in self._of(document, "published") if not other.dormant]:
            _refuse(entry, earlier)
        return self._add(entry)

    def remove_event(self, event: str) -> Corrected:
        for earlier in self._of(split_id(event)[0], "remove"):
            if earlier.anchors[0].node == event:
                self._check_version(earlier.document)
                return earlier.shown()
        event = self._event(event)
        entry = self._entry("remove", [event])
        if naming := [other for other in self._ledger if event in (anchor.node for anchor in other.anchors)]:
            _refuse(entry, naming)
        return self._add(entry)

    def add_event(self, document: str, start: int, end: int, type: EventType, status: Status) -> Corrected:
        self._check_version(document)
        analysis = documents.load_one(self._tx, document)
        text = analysis.document.text
        if not (0 <= start < end <= len(text) and end - start <= LONGEST_WORDS and text[start:end].strip()):
            raise UsageError(messages.BAD_SPAN.format(longest=LONGEST_WORDS, length=len(text)))
        start += len(text[start:end]) - len(text[start:end].lstrip())
        words = text[start:end].rstrip()
        anchors = anchors_of(analysis, [Event("", start, start + len(words), words, type, status)])
        entry = Entry(self._ledger.next_id(document), "add", version_of(analysis), value=type, anchors=anchors)
        for event in analysis.events:
            if event.start < start + len(words) and start < event.end:
                for earlier in self._of(document, "add"):
                    if earlier.anchors[0].event == event.id and event.text == words:
                        return earlier.shown()
                raise UsageError(messages.ALREADY_AN_EVENT.format(event=_name(document, event)))
        return self._add(entry)

    def join(self, a: str, b: str) -> Corrected:
        a, b = self._event(a), self._event(b)
        entry = self._entry("join", [a, b])
        if self._place(a).cluster == self._place(b).cluster:
            if same := self._same(entry):
                return same
            raise UsageError(messages.ALREADY_JOINED.format(first=a, second=b))
        # The larger cluster keeps its id and its story.
        moved, kept = sorted((self._reports(b), self._reports(a)), key=len)
        for one in self._dates_of(moved):
            if apart := [other for other in self._dates_of(kept) if not Interval.of(one).overlaps(Interval.of(other))]:
                _refuse(entry, [one, *apart])
        entry.members, entry.targets = self._replay.anchors(moved), self._witnesses(kept)
        return self._add(entry)

    def split(self, events: Sequence[str]) -> Corrected:
        events = list(dict.fromkeys(map(self._event, events)))
        entry = self._entry("split", events)
        reports = self._reports(events[0])
        self._place(events[0])
        for event in events:
            if event not in reports:
                raise UsageError(messages.NOT_JOINED.format(first=events[0], second=event))
        for earlier in self._of(entry.document, "split"):
            apart = not any(anchor.node in reports for anchor in earlier.targets)
            if apart and _named(earlier) == _named(entry):
                return earlier.shown()
        leaving = [report for report in reports if report in self._with_their_mentions(events)]
        leaving = events if len(leaving) == len(reports) else leaving
        if len(leaving) == len(reports):
            raise UsageError(messages.NOTHING_LEFT.format(event=events[0]))
        entry.members = self._replay.anchors(leaving)
        entry.targets = self._witnesses([report for report in reports if report not in leaving])
        return self._add(entry)

    def move(self, event: str, story: str | None) -> Corrected:
        event = self._event(event)
        entry = self._entry("move", [event], value=story or "")
        place, reports = self._place(event), self._reports(event)
        moves = [other for other in self._ledger if other.kind == "move"]
        moves = [other for other in moves if any(anchor.node in reports for anchor in other.members)]
        if moves and moves[-1].value == entry.value and story in (None, place.story):
            return moves[-1].shown()
        entry.members, entry.origins = self._witnesses(reports), self._story_witnesses(place)
        entry.previous = place.story
        if story == place.story or (story is None and not entry.origins):
            raise UsageError(messages.ALREADY_IN_STORY.format(event=event))
        if story is not None:
            if (found := self._clusters.story(story)) is None:
                raise NotFoundError(messages.NO_STORY.format(id=story))
            entry.title, entry.targets = found[0], self._replay.anchors(list(found[1].values())[:WITNESSES])
        return self._add(entry)

    def remove_document(self, document: str) -> Corrected:
        for earlier in self._of(document, "remove_document"):
            if not earlier.dormant:
                return earlier.shown()
        self._check_version(document)
        analysis = documents.load_one(self._tx, document)
        return self._add(self._about(analysis, "remove_document", previous=packed(analysis)))

    def undo(self, id: str) -> Corrected:
        entry = next((entry for entry in self._ledger if entry.id == id), None)
        if entry is None:
            raise NotFoundError(messages.NO_CORRECTION.format(id=id))
        shown = entry.shown()
        if entry.kind in REGROUPING and not entry.dormant:
            self._clusters.undo(entry, self._replay.later_than(entry))
        self._ledger.remove(entry)
        if entry.kind == "published" and not entry.dormant:
            self._replay.published[entry.document] = entry.previous
        if entry.kind == "remove_document":
            if documents.states(self._tx, [entry.document]):
                raise ConflictError(messages.ID_TAKEN.format(document=entry.document), [shown])
            self._replay.put(unpacked(entry.previous or ""))
        self._replay.run(_home(entry), regroup=False)
        if entry.kind in ("join", "move"):
            # An earlier move of the same reports holds again.
            for other in self._ledger:
                if other.kind == "move" and not other.dormant and other.documents & entry.documents:
                    self._clusters.apply(other, self._replay.later_than(other))
        return shown

    def _add(self, entry: Entry) -> Corrected:
        self._ledger.add(entry)
        if entry.kind in REGROUPING:
            self._clusters.apply(entry, ())
        self._replay.run(_home(entry), regroup=False, resolve=[entry.document])
        for conflict in self._replay.conflicts:
            if entry.id in conflict:
                _refuse(entry, [other for other in self._ledger if other.id in conflict and other is not entry])
        return entry.shown()

    def _entry(self, kind: Kind, events: Sequence[str], **fields: str) -> Entry:
        """A correction of some events, which belongs to the document of the first."""
        anchors = {anchor.node: anchor for anchor in self._replay.anchors(events)}
        document = split_id(events[0])[0]
        entry = Entry(self._ledger.next_id(document), kind, self._version(document), **fields)  # type: ignore[arg-type]
        entry.anchors = [anchors[event] for event in events]
        return entry

    def _about(self, analysis: Analysis, kind: Kind, *, value: str = "", previous: str | None) -> Entry:
        """A correction of a whole article."""
        document = analysis.document
        given = [other.previous for other in self._of(document.id, "published")]
        entry = Entry(self._ledger.next_id(document.id), kind, version_of(analysis), value=value, previous=previous)
        entry.title, entry.article = document.title or "", profile_of(document, value, *given)
        return entry

    def _same(self, entry: Entry) -> Corrected | None:
        """The correction in force that says the same, so that making one twice acts once."""
        meaning = frozenset if entry.kind == "join" else tuple
        for other in self._ledger:
            same_subject = meaning(_named(other)) == meaning(_named(entry)) and other.documents & entry.documents
            if (other.kind, other.value) == (entry.kind, entry.value) and same_subject and not other.dormant:
                return other.shown()
        return None

    def _of(self, document: str, kind: Kind) -> list[Entry]:
        return [entry for entry in self._ledger if entry.document == document and entry.kind == kind]

    def _dates_of(self, events: Collection[str]) -> list[Entry]:
        dates = (entry for entry in self._ledger if entry.kind == "date" and not entry.dormant)
        return [entry for entry in dates if entry.anchors[0].node in events]

    def _version(self, document: str) -> str:
        state = documents.states(self._tx, [document]).get(document)
        return documents.version(state.fingerprint, state.model) if state else ""

    def _check_version(self, document: str) -> None:
        if self._versions and self._version(document) not in self._versions:
            raise StaleError(messages.STALE.format(document=document))

    def _event(self, id: str) -> str:
        """The id of a stored event, of an article that the user has seen. A cluster's id stands for its best report."""
        if "#" not in id:
            id = next((report for (report,) in self._tx.rows("corrections/cluster", cluster=id)), id)
        if "#" in id:
            self._check_version(split_id(id)[0])
        self._load(id)
        return id

    def _load(self, id: str) -> tuple[Analysis, Event]:
        document, local = split_id(id)
        for analysis in documents.load(self._tx, [document], pairs=False):
            for event in (*analysis.events, *analysis.title_events):
                if event.id == local:
                    return analysis, event
        raise NotFoundError(messages.NO_EVENT.format(id=id))

    def _place(self, event: str) -> Place:
        if place := self._clusters.place(event):
            return place
        raise UsageError(messages.NO_CLUSTER.format(event=event))

    def _reports(self, event: str) -> list[str]:
        """Every event of an event's cluster."""
        place = self._clusters.place(event)
        return self._clusters.members(place.cluster) if place else [event]

    def _in_one_text(self, a: str, b: str) -> tuple[str, str]:
        """Reports of two events in one article's text, where alone an order is kept. A headline has none."""
        firsts, seconds = ([id for id in (one, *self._reports(one)) if split_id(id)[1][0] != "h"] for one in (a, b))
        for first in firsts:
            for second in seconds:
                if first != second and split_id(first)[0] == split_id(second)[0]:
                    return first, second
        raise UsageError(messages.NO_COMMON_DOCUMENT.format(first=a, second=b))

    def _with_their_mentions(self, events: Iterable[str]) -> set[str]:
        """The events, and all that their articles say is the same."""
        found = set()
        for id in events:
            analysis, event = self._load(id)
            first = first_mentions((*analysis.events, *analysis.title_events))
            found |= {node_id(analysis.document.id, other) for other in first if first[other] == first[event.id]}
        return found

    def _witnesses(self, reports: Sequence[str]) -> list[Anchor]:
        """Reports from different articles, so that one revision does not lose them all."""
        by_document = {split_id(report)[0]: report for report in reversed(reports)}
        return self._replay.anchors(sorted(by_document.values())[:WITNESSES])

    def _story_witnesses(self, place: Place) -> list[Anchor]:
        """Reports of the other main clusters of a story."""
        _, reports = self._clusters.story(place.story) or ("", {})
        others = [report for cluster, report in reports.items() if cluster != place.cluster]
        return self._replay.anchors(others[:WITNESSES])


def _named(entry: Entry) -> list[str | None]:
    return [anchor.node for anchor in entry.anchors]


def _home(entry: Entry) -> set[str]:
    """The documents that a correction changes itself, and not by way of a cluster."""
    return {entry.document, *(anchor.document for anchor in entry.anchors)}


def _name(document: str, event: Event) -> str:
    return messages.EVENT.format(words=event.text, event=node_id(document, event.id))


def _refuse(entry: Entry, others: Sequence[Entry]) -> NoReturn:
    culprits = [other.shown() for other in others]
    named = " and ".join(f"{culprit.id} ({culprit.description})" for culprit in culprits)
    raise ConflictError(messages.CONFLICT.format(wanted=entry.shown().description, others=named), culprits)
