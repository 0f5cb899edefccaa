"""What lies before, after or during an event or a period, in the order in which an answer shows it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from tkg.questions.answers import Row
from tkg.questions.calendar import Stretch, days, in_time, walk
from tkg.questions.happenings import Happening, gather, note_rivals
from tkg.questions.passages import NEVER, Mention
from tkg.questions.placing import BY_BOUNDS, BY_DATES, place, when
from tkg.questions.targets import Reader, Target
from tkg.records import Label

HIGHLIGHTS = 30
"""A long answer opens with this many main events, in order of time, and then goes over the details."""

SURVEYED_DAYS = 62
"""A longer period is told day by day, since picking its main events would mean reading it all."""


class Entry(NamedTuple):
    happening: Happening
    confidence: float
    reason: str
    disagreement: str | None = None
    in_story: bool = True

    def row(self) -> Row:
        return self.happening.row(self.confidence, self.reason, self.disagreement, in_story=self.in_story)


def story_happenings(reader: Reader, mentions: Iterable[Mention]) -> list[Happening]:
    """Within one document every mention has its own row, as it has its own node."""
    return [Happening([mention]) for mention in mentions] if reader.document else gather(mentions)


def around_event(reader: Reader, target: Target, relation: Label, everything: bool) -> Iterator[Entry]:
    x, story = target.x.best, target.story
    # What its dates put on the far side of X can neither be a row nor lead to one.
    if relation == "BEFORE":
        story = [mention for mention in story if not x.ends_before(mention)]
    elif relation == "AFTER":
        story = [mention for mention in story if not mention.ends_before(x)]
    happenings = story_happenings(reader, story)
    placed = place(target.x, happenings)
    entries = [
        Entry(happening, placement.confidence, placement.reason, placement.disagreement)
        for happening, placement in placed.items()
        if placement.relation == relation
    ]
    lasting = target.span() if relation == "OVERLAP" else None
    if lasting and lasting.earliest[:10] < lasting.latest[:10]:
        # An event that lasts is dated by its start, so what is dated within it also counts as after it.
        rest = (h for h in happenings if h not in placed or placed[h].relation == "AFTER")
        entries += _inside(rest, lasting)
    note_rivals([entry.happening for entry in entries], happenings)
    yield from arranged(entries, backwards=relation == "BEFORE", in_full=bool(reader.document))
    if everything and not reader.document and target.x.best.placed:
        stretch = lasting if relation == "OVERLAP" else Stretch.of(target.x.best)
        seen = {mention.id for mention in (*target.story, *target.x.mentions)}
        for entry in around_stretch(reader, stretch, relation) if stretch else ():
            if seen.isdisjoint(mention.id for mention in entry.happening.mentions):
                yield entry._replace(in_story=False)


def around_stretch(reader: Reader, stretch: Stretch, relation: Label) -> Iterable[Entry]:
    backwards = relation == "BEFORE"
    if reader.document:
        happenings = sorted(story_happenings(reader, reader.mentions()), key=in_time, reverse=backwards)
        return beside(happenings, stretch, relation)
    spans = {"BEFORE": Stretch(latest=stretch.earliest), "AFTER": Stretch(stretch.latest), "OVERLAP": stretch}
    terms = days(reader.index, spans[relation])
    entries = beside(walk(reader.index, terms, backwards=backwards), stretch, relation)
    return arranged(list(entries)) if relation == "OVERLAP" and len(terms) <= SURVEYED_DAYS else entries


def beside(happenings: Iterable[Happening], stretch: Stretch, relation: Label) -> Iterator[Entry]:
    """Those whose bounds put them before, after or within a period."""
    if relation == "BEFORE":
        return _where(happenings, lambda m: (m.latest or NEVER) < stretch.earliest, f"is before {stretch.opening}")
    if relation == "AFTER":
        return _where(happenings, lambda m: (m.earliest or "") > stretch.latest, f"is after {stretch.closing}")
    return _inside(happenings, stretch)


def _inside(happenings: Iterable[Happening], stretch: Stretch) -> Iterator[Entry]:
    period = stretch.opening if stretch.opening == stretch.closing else f"{stretch.opening} to {stretch.closing}"
    for happening in happenings:
        best = happening.best
        if stretch.holds(best):
            yield Entry(happening, BY_DATES if best.dating else BY_BOUNDS, f"{when(best)} lies within {period}")
        elif best.dating and stretch.meets(best) and (best.vagueness <= 7 or best.status == "ongoing"):
            yield Entry(happening, 0.5, f"{when(best)} lies partly within {period}")


def _where(happenings: Iterable[Happening], test: Callable[[Mention], bool], reason: str) -> Iterator[Entry]:
    for happening in happenings:
        if test(best := happening.best):
            yield Entry(happening, BY_DATES if best.dating else BY_BOUNDS, f"{when(best)} {reason}")


def arranged(entries: Sequence[Entry], *, backwards: bool = False, in_full: bool = False) -> list[Entry]:
    ordered = sorted(entries, key=lambda entry: in_time(entry.happening), reverse=backwards)
    if in_full or len(ordered) <= HIGHLIGHTS:
        return ordered
    # Each further event of a passage or sentence counts for less, so the main events come from many reports.
    taken: Counter[str] = Counter()
    worth = {}
    for importance, entry in sorted(((_importance(e), e) for e in ordered), key=itemgetter(0), reverse=True):
        best = entry.happening.best
        worth[entry.happening] = importance * 0.7 ** taken[best.passage.id] * 0.7 ** taken[best.sentence]
        taken.update((best.passage.id, best.sentence))
    main = set(sorted(worth, key=worth.__getitem__, reverse=True)[:HIGHLIGHTS])
    return sorted(ordered, key=lambda entry: entry.happening not in main)


def _importance(entry: Entry) -> float:
    happening = entry.happening
    best, passage = happening.best, happening.best.passage
    weight = 1.0 + 0.7 * min(len(happening.documents) - 1, 3)
    weight += 1.0 * (best.word in passage.words[: passage.heading_end]) + 0.7 * (best.start < passage.lead_end)
    weight += 0.7 * (best.vagueness <= 1)
    if best.type in ("say", "perceive"):
        weight *= 0.35
    if best.type == "other" or best.status == "future":
        weight *= 0.7
    return weight * entry.confidence
