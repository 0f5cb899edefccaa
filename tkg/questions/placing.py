"""Where each happening lies against X: by documents' edges, by dates, and through events that documents share."""

from collections import defaultdict, deque
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from tkg.questions.answers import Step
from tkg.questions.happenings import Happening
from tkg.questions.passages import CORRECTED, Edge, Mention
from tkg.records import MIRROR, Label

BY_DATES = 0.92
"""How often, in the labelled corpora, the event with the earlier day is the earlier event."""

BY_BOUNDS = 0.8
"""For bounds that an event got from its neighbours or its report. This figure and the next are judgements."""

SAME_EVENT = 0.9

_WORD = {"BEFORE": "before", "AFTER": "after", "OVERLAP": "at the same time as"}


class Link(NamedTuple):
    source: Mention
    target: Mention
    relation: Label
    confidence: float
    reason: str


class Placement(NamedTuple):
    """A happening's RELATION to X. The link leads to X, or to a happening that is placed `through` another."""

    link: Link
    confidence: float
    through: "Placement | None" = None
    disagreement: str | None = None

    @property
    def relation(self) -> Label:
        return self.link.relation

    @property
    def reason(self) -> str:
        link = self.link
        if self.through is None:
            return link.reason
        return f"{_WORD[link.relation]} “{link.target.text}” ({link.target.id}), which is {_WORD[link.relation]} it"

    def steps(self, start: Mention, end: Mention) -> list[Step]:
        """The chain from one mention of the happening to one of X."""
        steps: list[Step] = []
        placement: Placement | None = self
        while placement:
            link = placement.link
            steps += same_as(start, link.source)
            steps.append(_step(link.source, link.target, link.relation, link.confidence, link.reason))
            start, placement = link.target, placement.through
        return steps + same_as(start, end)


def _step(
    source: Mention, target: Mention, relation: Label | Literal["SAME_AS"], confidence: float, reason: str
) -> Step:
    return Step(source.id, target.id, relation, round(confidence, 3), reason, source.document, source.sentence)


def same_as(a: Mention, b: Mention) -> list[Step]:
    if a.id == b.id:
        return []
    return [_step(a, b, "SAME_AS", SAME_EVENT, f"“{a.text}” and “{b.text}” report one event")]


def place(x: Happening, happenings: Sequence[Happening]) -> dict[Happening, Placement]:
    """Those that the evidence places. None lies on a side of X that its bounds forbid."""
    owners = {mention.id: (happening, mention) for happening in happenings for mention in happening.mentions}
    said: dict[Happening, list[Link]] = defaultdict(list)
    for anchor in x.mentions:
        for edge in anchor.edges:
            if edge.other in owners:
                happening, mention = owners[edge.other]
                said[happening].append(Link(mention, anchor, MIRROR[edge.relation], edge.confidence, edge.reason))
    placed = {}
    for happening in happenings:
        if placement := _weigh(said.get(happening, ()), by_dates(happening.best, x.best)):
            placed[happening] = placement
    _spread(placed, [happening for happening in happenings if happening not in placed], owners)
    return placed


def by_dates(mention: Mention, x: Mention) -> Link | None:
    confidence = BY_DATES if mention.dating and x.dating else BY_BOUNDS
    if mention.dating == x.dating == CORRECTED:
        confidence = 1.0
    if mention.ends_before(x):
        return Link(mention, x, "BEFORE", confidence, f"{when(mention, x)} is before {when(x, mention)}")
    if x.ends_before(mention):
        return Link(mention, x, "AFTER", confidence, f"{when(mention, x)} is after {when(x, mention)}")
    return None


def when(mention: Mention, beside: Mention | None = None) -> str:
    """Its bounds in a few words, with the time of day only where that tells it from the other."""
    return _when(mention.earliest, mention.latest, (beside.earliest, beside.latest) if beside else ())


@lru_cache(maxsize=4096)
def _when(earliest: str | None, latest: str | None, beside: tuple[str | None, ...]) -> str:
    days = {bound[:10] for bound in beside if bound}
    length = 16 if any(bound and bound[:10] in days for bound in (earliest, latest)) else 10
    first, last = (bound and bound[:length].replace("T", " ") for bound in (earliest, latest))
    if first and last:
        return first if first == last else f"{first} to {last}"
    return f"{first} or later" if first else f"{last} or earlier" if last else "no known time"


def _weigh(links: Sequence[Link], dated: Link | None) -> Placement | None:
    if not links:
        return dated and Placement(dated, dated.confidence)
    weight: dict[Label, float] = defaultdict(float)
    surest: dict[Label, Link] = {}
    for link in sorted(links, key=lambda link: (-link.confidence, link.source.id, link.target.id)):
        weight[link.relation] += link.confidence
        surest.setdefault(link.relation, link)
    # A user's correction is certain, and no number of reports outweighs it.
    chosen = max(surest.values(), key=lambda link: (link.confidence >= 1, weight[link.relation]))
    if dated and (dated.relation != chosen.relation or dated.confidence > chosen.confidence):
        chosen = dated
    against = surest.get(MIRROR[chosen.relation]) if chosen.relation != "OVERLAP" else None
    if against is None or against.source.document == chosen.source.document == chosen.target.document:
        return Placement(chosen, chosen.confidence)
    support = max(weight[chosen.relation], chosen.confidence)
    share = 1.0 if chosen.confidence >= 1 else support / (support + weight[against.relation])
    disagreement = f"{against.source.document} puts it {_WORD[against.relation]} “{against.target.text}”"
    return Placement(chosen, chosen.confidence * share, disagreement=disagreement)


def _spread(
    placed: dict[Happening, Placement], unplaced: Sequence[Happening], owners: dict[str, tuple[Happening, Mention]]
) -> None:
    """What comes before something that is before X is before X, whichever documents say the two."""
    waiting: dict[Happening, list[tuple[Happening, Mention, Edge]]] = defaultdict(list)
    for happening in unplaced:
        for mention in happening.mentions:
            for edge in mention.edges:
                if edge.relation != "OVERLAP" and edge.other in owners:
                    waiting[owners[edge.other][0]].append((happening, mention, edge))
    queue = deque(sorted(waiting.keys() & placed.keys(), key=lambda h: (-placed[h].confidence, h.best.id)))
    while queue:
        known = placed[middle := queue.popleft()]
        for happening, mention, edge in waiting[middle]:
            if edge.relation == known.relation and happening not in placed:
                link = Link(mention, owners[edge.other][1], edge.relation, edge.confidence, edge.reason)
                placed[happening] = Placement(link, edge.confidence * known.confidence, known)
                queue.append(happening)
