"""All the news of a stretch of time, read a day at a time so that a page costs what it shows."""

from collections import Counter
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import groupby
from typing import NamedTuple

from tkg.questions.happenings import Happening, gather
from tkg.questions.index import Index, day_term
from tkg.questions.passages import NEVER, Mention
from tkg.questions.sameness import Blocks, blocks_near, is_linkable
from tkg.zh.topics import ONE_OFF


class Stretch(NamedTuple):
    earliest: str = "0000"
    latest: str = NEVER

    @classmethod
    def of(cls, mention: Mention) -> "Stretch":
        return cls(mention.earliest or cls().earliest, mention.latest or NEVER)

    @property
    def opening(self) -> str:
        return self.earliest.removesuffix("T00:00:00")

    @property
    def closing(self) -> str:
        return self.latest.removesuffix("T23:59:59")

    def holds(self, mention: Mention) -> bool:
        return self.earliest <= (mention.earliest or "") and (mention.latest or f"{NEVER}~") <= self.latest

    def meets(self, mention: Mention) -> bool:
        """Whether the mention has a bound, and its bounds allow it to lie here."""
        if mention.earliest is None and mention.latest is None:
            return self == Stretch()
        return (mention.earliest or "") <= self.latest and self.earliest <= (mention.latest or NEVER)


def in_time(happening: Happening) -> tuple[str, str, str, int]:
    return happening.best.place_in_time


def in_sequence(happenings: Iterable[Happening]) -> list[Happening]:
    """By date, and within a day after all that any of a happening's reports puts before it."""
    ordered: list[Happening] = []
    for _, group in groupby(sorted(happenings, key=in_time), key=lambda happening: happening.best.moment[:10]):
        waiting = list(group)
        # One document's order is in its moments and ranks already.
        if any(len(happening.mentions) > 1 for happening in waiting):
            waiting = _by_edges(waiting)
        ordered += waiting
    return ordered


def _by_edges(day: list[Happening]) -> list[Happening]:
    numbers = {mention.id: number for number, happening in enumerate(day) for mention in happening.mentions}
    later: list[set[int]] = [set() for _ in day]
    for number, happening in enumerate(day):
        for edge in (edge for mention in happening.mentions for edge in mention.edges if edge.relation == "BEFORE"):
            other = numbers.get(edge.other, number)
            if other != number and not day[other].best.ends_before(happening.best):
                later[number].add(other)
    blockers = Counter(other for others in later for other in others)
    ready = [number for number in range(len(day)) if not blockers[number]]
    left = dict(enumerate(day))
    ordered = []
    while left:
        # Where reports disagree, nothing is ready, and the first by date goes ahead.
        number = heappop(ready) if ready else next(iter(left))
        ordered.append(left.pop(number))
        for other in later[number]:
            blockers[other] -= 1
            if not blockers[other] and other in left:
                heappush(ready, other)
    return ordered


def days(index: Index, stretch: Stretch) -> list[str]:
    if stretch.earliest[:10] == stretch.latest[:10]:
        return [day_term(stretch.earliest)]
    return index.days(stretch.earliest, stretch.latest)


def walk(index: Index, terms: list[str], *, backwards: bool = False) -> Iterator[Happening]:
    """The happenings that a timeline shows on those days, in order."""
    for term in reversed(terms) if backwards else terms:
        passages = index.passages(sorted(index.postings(term)))
        mentions = (m for passage in passages for m in passage.mentions if m.placed and day_term(m.moment) == term)
        happenings = [happening for happening in gather(mentions) if not _is_recalled(index, happening.best, term)]
        yield from in_sequence(happenings)[:: -1 if backwards else 1]
        index.forget()


def _is_recalled(index: Index, mention: Mention, term: str) -> bool:
    """An undated 地震 that an earlier report has put on another day is not shown again on the day of this one."""
    if mention.dating or mention.kind not in ONE_OFF or not is_linkable(mention):
        return False
    passages = index.passages(index.filed(blocks_near(mention)))
    senior = Blocks(m for p in passages for m in p.mentions if m.kind == mention.kind and is_linkable(m)).senior(
        mention
    )
    return senior is not None and day_term(senior.moment) != term
