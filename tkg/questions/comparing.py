"""Questions about two events: their order, the evidence for it, and what lies between them."""

from collections.abc import Iterable

from tkg.graph import Database
from tkg.questions.answers import Explanation
from tkg.questions.calendar import Stretch
from tkg.questions.happenings import Happening, note_rivals
from tkg.questions.passages import Mention
from tkg.questions.placing import SAME_EVENT, Placement, place, same_as
from tkg.questions.queries import reading
from tkg.questions.sides import Entry, around_stretch, arranged, beside, story_happenings
from tkg.questions.targets import Reader, Target
from tkg.records import Label


def why(db: Database, a: str, b: str, *, as_of: str | None = None) -> Explanation:
    """The order of two events, each named by its id or in words, with the chain of evidence for it."""
    with reading(db, None, as_of) as reader:
        return explain(reader, reader.event(a), reader.event(b))


def explain(reader: Reader, a: Target, b: Target) -> Explanation:
    start, end = reader.index.mention(a.row.id), reader.index.mention(b.row.id)
    shared = {m.id for m in a.x.mentions} & {m.id for m in b.x.mentions}
    if shared and end.id not in {edge.other for edge in start.edges}:
        steps = tuple(same_as(start, end))
        return Explanation(a.row, b.row, "OVERLAP", SAME_EVENT if steps else 1.0, steps)
    first, second = (Happening([start]), Happening([end])) if shared else (a.x, b.x)
    placement = place(second, [first, *_context(reader, a, b)]).get(first)
    # What the two mentions' own document says of them is the graph's edge, and comes before any other report.
    if start.document == end.document and (own := place(Happening([end]), [alone := Happening([start])]).get(alone)):
        placement = own._replace(disagreement=_against(own.relation, placement) if placement else None)
    if placement is None:
        return Explanation(a.row, b.row, "UNKNOWN", 0.0, ())
    steps = tuple(placement.steps(start, end))
    return Explanation(a.row, b.row, placement.relation, round(placement.confidence, 3), steps, placement.disagreement)


def _against(relation: Label, placement: Placement) -> str | None:
    if placement.relation == relation:
        return placement.disagreement
    return f"{placement.link.source.document} has {placement.relation}"


def _context(reader: Reader, a: Target, b: Target) -> list[Happening]:
    """The happenings of both stories, apart from the two."""
    own = {mention.id for target in (a, b) for mention in target.x.mentions}
    mentions: dict[str, Mention] = {m.id: m for m in (*a.story, *b.story) if m.id not in own}
    return story_happenings(reader, mentions.values())


def between(reader: Reader, a: Target | Stretch, b: Target | Stretch, everything: bool) -> Iterable[Entry]:
    """What is after the earlier of the two and before the later. Between two dates, the dates themselves count."""
    if isinstance(a, Stretch) and isinstance(b, Stretch):
        yield from around_stretch(reader, Stretch(min(a.earliest, b.earliest), max(a.latest, b.latest)), "OVERLAP")
        return
    events = [one for one in (a, b) if isinstance(one, Target)]
    happenings = _context(reader, events[0], events[-1])
    one, other = (_sides(bound, happenings) for bound in (a, b))
    entries = []
    for happening in happenings:
        x, y = one.get(happening), other.get(happening)
        if x and y and {x[0], y[0]} == {"BEFORE", "AFTER"}:
            disagreement = x[1].disagreement or y[1].disagreement
            entries.append(
                Entry(happening, x[1].confidence * y[1].confidence, f"{x[1].reason}; {y[1].reason}", disagreement)
            )
    note_rivals([entry.happening for entry in entries], happenings)
    yield from arranged(entries, in_full=bool(reader.document))
    first, last = sorted(map(_bounds, (a, b)))
    if everything and not reader.document and first.latest < last.earliest:
        seen = {mention.id for target in events for mention in (*target.story, *target.x.mentions)}
        gap = Stretch(first.latest, last.earliest)
        for entry in around_stretch(reader, gap, "OVERLAP"):
            if gap.holds(entry.happening.best) and seen.isdisjoint(m.id for m in entry.happening.mentions):
                yield entry._replace(in_story=False)


def _bounds(bound: Target | Stretch) -> Stretch:
    return bound if isinstance(bound, Stretch) else Stretch.of(bound.x.best)


def _sides(bound: Target | Stretch, happenings: list[Happening]) -> dict[Happening, tuple[Label, Entry]]:
    if isinstance(bound, Stretch):
        labels: tuple[Label, ...] = ("BEFORE", "AFTER")
        return {entry.happening: (label, entry) for label in labels for entry in beside(happenings, bound, label)}
    return {
        happening: (
            placement.relation,
            Entry(happening, placement.confidence, placement.reason, placement.disagreement),
        )
        for happening, placement in place(bound.x, happenings).items()
    }
