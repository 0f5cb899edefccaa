"""The clusters and stories that linking made, as corrections read and change them."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from tkg.corrections.entries import Anchor, Entry
from tkg.graph import Transaction
from tkg.graph.documents import split_id
from tkg.linking import Linker


class Place(NamedTuple):
    cluster: str
    story: str


class Clusters:
    """Events are named by their whole ids. One that is hypothetical, or waits to be resolved, has no place."""

    def __init__(self, tx: Transaction, linker: Linker) -> None:
        self._tx = tx
        self._linker = linker

    def place(self, event: str | None) -> Place | None:
        rows = self._tx.rows("corrections/place", event=event) if event else ()
        return Place(*rows[0]) if rows else None

    def places(self, anchors: Iterable[Anchor], skipped: Collection[str] = ()) -> dict[str, Place]:
        events = (anchor.node for anchor in anchors if anchor.node and anchor.node not in skipped)
        return {event: place for event in events if (place := self.place(event))}

    def places_in(self, document: str) -> dict[str, Place]:
        return {event: Place(*place) for event, *place in self._tx.rows("corrections/places", id=document)}

    def members(self, cluster: str) -> list[str]:
        return [event for (event,) in self._tx.rows("corrections/members", cluster=cluster)]

    def story(self, id: str) -> tuple[str, dict[str, str]] | None:
        """A story's title, and the best report of each of its main clusters."""
        rows = self._tx.rows("corrections/story", story=id)
        return (rows[0][0], {cluster: report for _, cluster, report in rows}) if rows else None

    def apply(self, entry: Entry, later: Sequence[Entry]) -> None:
        """Make a correction hold, as far as its reports are still there and no later one has moved them."""
        if entry.kind == "date":
            places = self.places([*entry.members, *entry.anchors])
            self._gather(places, _commonest(place.cluster for place in places.values()))
            return
        claimed = _claimed(later)
        members, targets = self.places(entry.members, claimed), self.places(entry.targets, claimed)
        if members and entry.kind == "move":
            if not self._is_moved_again(members, later):
                self._move(entry, Counter(members.values()).most_common(1)[0][0])
        elif members and targets and entry.kind == "join":
            self._gather(members, _commonest(place.cluster for place in targets.values()))
        elif members and targets:
            left = {place.cluster for place in targets.values()}
            self._gather(members, _commonest(place.cluster for place in members.values() if place.cluster not in left))

    def undo(self, entry: Entry, later: Sequence[Entry]) -> None:
        claimed = _claimed(later)
        members, targets = self.places(entry.members, claimed), self.places(entry.targets, claimed)
        cluster = _commonest(place.cluster for place in members.values())
        target = _commonest(place.cluster for place in targets.values())
        if cluster is None:
            return
        if entry.kind == "split" and target not in (None, cluster):
            self._linker.assign(self._tx, self.members(cluster), target)
        elif entry.kind == "join" and target == cluster:
            self._linker.assign(self._tx, list(members), None)
        elif entry.kind == "move" and not self._is_moved_again(members, later):
            self._linker.release(self._tx, cluster)

    def put_back(self, document: str, before: dict[str, Place]) -> None:
        """Return the events of a document that was linked again to the clusters that they were in."""
        groups: dict[str, list[str]] = {}
        for event, place in before.items():
            groups.setdefault(place.cluster, []).append(event)
        now = self.places_in(document)
        for old, events in groups.items():
            places = {event: now[event] for event in events if event in now}
            new = _commonest(place.cluster for place in places.values())
            if new is None or all(place.cluster == old for place in places.values()):
                continue
            if any(split_id(event)[0] != document for event in self.members(old)):
                self._gather(places, old)
            else:
                others = (event for event in self.members(new) if event not in places)
                is_shared = any(event in before or split_id(event)[0] != document for event in others)
                self._gather(places, None if is_shared else new)
            now = self.places_in(document)

    def _gather(self, places: dict[str, Place], cluster: str | None) -> None:
        """Put events into a cluster, or into a new one."""
        if strays := [event for event, place in places.items() if place.cluster != cluster]:
            self._linker.assign(self._tx, strays, cluster)

    def _move(self, entry: Entry, place: Place) -> None:
        if entry.value and (story := self._story_of(entry.targets, entry.value)):
            self._linker.move(self._tx, place.cluster, story)
        elif not entry.value and place.story == self._story_of(entry.origins, entry.previous):
            self._linker.move(self._tx, place.cluster, None)

    def _story_of(self, reports: Sequence[Anchor], id: str | None) -> str | None:
        """Relinking may give a story another id, so its reports tell it first."""
        stories = [place.story for place in self.places(reports).values()]
        if id in stories:
            return id
        return _commonest(stories) or (id if id and self.story(id) else None)

    def _is_moved_again(self, members: dict[str, Place], later: Sequence[Entry]) -> bool:
        own = {place.cluster for place in members.values()}
        moves = (anchor for other in later if other.kind == "move" and not other.dormant for anchor in other.members)
        return any(place.cluster in own for place in self.places(moves).values())


def _claimed(entries: Iterable[Entry]) -> set[str]:
    """The events that some joins and splits have given a cluster."""
    regrouping = (entry for entry in entries if entry.kind in ("join", "split") and not entry.dormant)
    return {anchor.node for entry in regrouping for anchor in entry.members if anchor.node}


def _commonest(values: Iterable[str]) -> str | None:
    return next((value for value, _ in Counter(values).most_common(1)), None)
