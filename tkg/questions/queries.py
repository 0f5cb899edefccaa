"""`before`, `after`, `during`, `timeline`, `find` and `event`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice

from tkg.errors import UsageError
from tkg.graph import Database
from tkg.questions.answers import Answer, Row
from tkg.questions.calendar import Stretch, days, in_sequence, walk
from tkg.questions.happenings import Happening, note_rivals
from tkg.questions.index import Index
from tkg.questions.placing import BY_BOUNDS, BY_DATES, when
from tkg.questions.remembering import remembered
from tkg.questions.sides import Entry, around_event, around_stretch, story_happenings
from tkg.questions.targets import ALTERNATIVES, Reader, Target, checked, found_rows, read_stretch
from tkg.records import EVENT_TYPES, Label

LIMIT = 50


@contextmanager
def reading(db: Database, document: str | None, as_of: str | None) -> Iterator[Reader]:
    until = None if as_of is None else _date("as-of", as_of, db.zone).latest
    with db.reading() as tx:
        yield Reader(Index(tx, until), db.zone, document)


def _date(option: str, text: str, zone: str, as_of: str | None = None) -> Stretch:
    if stretch := read_stretch(checked(text), zone, as_of):
        return stretch
    raise UsageError(f"{option} must be a date such as 2025-03-28 or 2025年3月, not “{text}”")


def check_page(limit: int, offset: int) -> None:
    if limit < 0 or offset < 0:
        raise UsageError("limit and offset cannot be negative")


def page(
    entries: Iterable[Entry], limit: int, offset: int, targets: Iterable[Target] = (), note: str | None = None
) -> Answer:
    """Only the rows that are shown are built."""
    check_page(limit, offset)
    shown = list(islice(entries, min(offset, 2**62), min(offset + limit + 1, 2**62)))
    targets = list(targets)
    return Answer(
        rows=tuple(entry.row() for entry in shown[:limit]),
        taken=tuple(target.row for target in targets),
        alternatives=tuple(chain.from_iterable(target.alternatives for target in targets)),
        note=note,
        more=len(shown) > limit,
    )


def side(reader: Reader, x: str, relation: Label, everything: bool, limit: int, offset: int) -> Answer:
    check_page(limit, offset)
    target = reader.read(x)
    if isinstance(target, Stretch):
        period = f"“{x}” was read as {target.earliest} to {target.latest}"
        return page(around_stretch(reader, target, relation), limit, offset, note=period)
    note = None if target.x.best.placed else "this event is negated or hypothetical, so it lies on no timeline"
    return page(around_event(reader, target, relation, everything), limit, offset, [target], note)


def before(
    db: Database,
    x: str,
    *,
    document: str | None = None,
    as_of: str | None = None,
    everything: bool = False,
    limit: int = LIMIT,
    offset: int = 0,
) -> Answer:
    """What happened before an event, named by its id or in words, or before a date. The nearest comes first."""
    with reading(db, document, as_of) as reader:
        return remembered(db, side, reader, x, "BEFORE", everything, limit, offset)


def after(
    db: Database,
    x: str,
    *,
    document: str | None = None,
    as_of: str | None = None,
    everything: bool = False,
    limit: int = LIMIT,
    offset: int = 0,
) -> Answer:
    """What happened, or is planned, after an event or a date. The nearest comes first."""
    with reading(db, document, as_of) as reader:
        return remembered(db, side, reader, x, "AFTER", everything, limit, offset)


def during(
    db: Database,
    x: str,
    *,
    document: str | None = None,
    as_of: str | None = None,
    everything: bool = False,
    limit: int = LIMIT,
    offset: int = 0,
) -> Answer:
    """What happened while an event lasted, or within a period."""
    with reading(db, document, as_of) as reader:
        return remembered(db, side, reader, x, "OVERLAP", everything, limit, offset)


def timeline(
    db: Database,
    words: str | None = None,
    *,
    document: str | None = None,
    start: str | None = None,
    end: str | None = None,
    type: str | None = None,
    as_of: str | None = None,
    limit: int = LIMIT,
    offset: int = 0,
) -> Answer:
    """The events of a story, of a document or of the whole graph, in order."""
    if type is not None and type not in EVENT_TYPES:
        raise UsageError(f"unknown event type {type!r}: choose from {', '.join(EVENT_TYPES)}")
    with reading(db, document, as_of) as reader:
        stretch = Stretch()
        if start is not None:
            stretch = stretch._replace(earliest=_date("the start", start, db.zone, reader.index.as_of).earliest)
        if end is not None:
            stretch = stretch._replace(latest=_date("the end", end, db.zone, reader.index.as_of).latest)
        if stretch.earliest > stretch.latest:
            raise UsageError(f"the start, {start}, lies after the end, {end}")
        return remembered(db, story, reader, words, stretch, type, limit, offset)


def story(reader: Reader, words: str | None, stretch: Stretch, type: str | None, limit: int, offset: int) -> Answer:
    check_page(limit, offset)
    target = None if words is None else reader.read(words, every_episode=True)
    if isinstance(target, Stretch):
        stretch, target = Stretch(max(stretch.earliest, target.earliest), min(stretch.latest, target.latest)), None
    happenings: Iterable[Happening]
    if target:
        happenings = in_sequence([target.x, *story_happenings(reader, target.story)])
        note_rivals(happenings, happenings)
    elif reader.document:
        happenings = in_sequence(story_happenings(reader, reader.mentions()))
    else:
        happenings = walk(reader.index, days(reader.index, stretch))
    kept = (h for h in happenings if h.best.placed and stretch.meets(h.best) and type in (None, h.best.type))
    return page(map(dated_entry, kept), limit, offset, [target] if target else ())


def dated_entry(happening: Happening) -> Entry:
    """A happening with the grounds for its date."""
    best = happening.best
    if best.dating:
        return Entry(happening, BY_DATES, f"dated to {when(best)}")
    if best.earliest or best.latest:
        return Entry(happening, BY_BOUNDS, f"has no date of its own; its report and its neighbours give {when(best)}")
    return Entry(happening, 0.0, "has no date")


def find(
    db: Database, x: str, *, document: str | None = None, as_of: str | None = None, limit: int = LIMIT, offset: int = 0
) -> Answer:
    """The events that X could be, best first."""
    check_page(limit, offset)
    with reading(db, document, as_of) as reader:
        x = checked(x)
        if reader.by_id(x):
            rows = [reader.event(x).row]
        elif stretch := reader.date(x):
            return page(around_stretch(reader, stretch, "OVERLAP"), limit, offset)
        else:
            rows = found_rows(reader.search(x, min(max(offset + limit, ALTERNATIVES) + 1, 2**62))[2])
    return Answer(tuple(rows[offset : offset + limit]), more=len(rows) > offset + limit)


def event(db: Database, id: str) -> Row:
    """One event, with the other reports of it."""
    with reading(db, None, None) as reader:
        return reader.event(reader.index.mention(checked(id)).id).row
