"""All the news of a stretch of time, read a day at a time so that a page costs what it shows."""

from collections.abc import Iterator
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
        yield from sorted(happenings, key=in_time, reverse=backwards)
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
