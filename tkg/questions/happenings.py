"""A happening is an event with all its reports; a row of an answer tells one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from tkg.questions.answers import Row, Source
from tkg.questions.passages import CORRECTED, Mention, Passage
from tkg.questions.sameness import VAGUEST_DAYS, Blocks, can_have_rivals, rivalry

MOST_SOURCES = 50

LONGEST_DELAY = 30
"""How many days an event may be moved and still be the one that was planned."""


class Happening:
    def __init__(self, mentions: Sequence[Mention], best: Mention | None = None) -> None:
        self.mentions = list(mentions)
        self.best = best or (mentions[0] if len(mentions) == 1 else min(mentions, key=_worth))
        """The mention whose words and bounds stand for all."""
        self.disagreement: str | None = None

    @property
    def documents(self) -> set[str]:
        return {mention.document for mention in self.mentions}

    def row(self, confidence: float, reason: str, disagreement: str | None = None, *, in_story: bool = True) -> Row:
        best = self.best
        others: dict[str, Mention] = {}
        for mention in sorted(self.mentions, key=lambda mention: (mention.passage.published, _worth(mention))):
            if mention.document != best.document and len(others) < MOST_SOURCES:
                others.setdefault(mention.document, mention)
        status = next((m.status for m in (best, *self.mentions) if m.status != "future"), best.status)
        return Row(
            id=best.id,
            document=best.document,
            text=best.text,
            sentence=best.sentence,
            earliest=best.earliest,
            latest=best.latest,
            confidence=round(confidence, 3),
            reason=reason,
            type=best.type,
            status=status,
            planned=status == "future",
            published=best.passage.published or None,
            title=best.passage.title,
            url=best.passage.url,
            sources=tuple(map(_source, others.values())),
            disagreement="; ".join(filter(None, (disagreement, self.disagreement))) or None,
            in_story=in_story,
        )


def _worth(mention: Mention) -> tuple[bool, bool, bool, float, bool, str, str, int]:
    return (
        mention.dating != CORRECTED,
        not mention.dating,
        mention.status == "future",
        mention.vagueness,
        mention.start < mention.passage.heading_end,
        mention.passage.published,
        mention.document,
        mention.start,
    )


def _source(mention: Mention) -> Source:
    passage = mention.passage
    return Source(
        mention.id,
        mention.document,
        mention.text,
        mention.sentence,
        mention.earliest,
        mention.latest,
        passage.published or None,
        passage.title,
        passage.url,
    )


def gather(mentions: Iterable[Mention]) -> list[Happening]:
    """Group mentions by the test that makes SAME_AS. It is run again here so that `as_of` sees no later report."""
    return [Happening(group) for group in _groups(tuple(mentions))]


# The next page of an answer has the same story.
@lru_cache(maxsize=16)
def _groups(mentions: tuple[Mention, ...]) -> list[list[Mention]]:
    known = {mention.id: mention for mention in mentions}
    firsts: dict[str, Mention] = {}
    senior: dict[Mention, Mention] = {}
    for mention in known.values():
        if (first := firsts.setdefault(mention.same_as or mention.id, mention)) is not mention:
            senior[mention] = first
    # A headline says in short what the text below it says again.
    headlined: dict[tuple[Passage, str], Mention] = {}
    for mention in firsts.values():
        if mention.start < mention.passage.heading_end:
            headlined[mention.passage, mention.kind] = mention
        elif headlined and (headline := headlined.pop((mention.passage, mention.kind), None)):
            senior[headline] = mention
    heads = [m for m in firsts.values() if m not in senior and not (m.dating and m.vagueness > VAGUEST_DAYS)]
    blocks = Blocks(heads)
    senior.update((mention, earlier) for mention in heads if (earlier := blocks.senior(mention)))
    groups: dict[Mention, list[Mention]] = defaultdict(list)
    for mention in known.values():
        root = mention
        while root in senior:
            root = senior[root]
        groups[root].append(mention)
    return list(groups.values())


def note_rivals(happenings: Sequence[Happening], others: Iterable[Happening]) -> None:
    """Mark those that another report tells with another date or figure."""
    by_kind = defaultdict(list)
    for other in others:
        by_kind[other.best.kind].append(other)
    for happening in happenings:
        if can_have_rivals(best := happening.best):
            rivals = (rivalry(best, other.best) for other in by_kind[best.kind])
            happening.disagreement = next(filter(None, rivals), None)
        if plan := next((m for m in happening.mentions if is_superseded(m, best)), None):
            happening.disagreement = happening.disagreement or f"{plan.id} planned it for {plan.moment[:10]}"


def is_superseded(plan: Mention, later: Mention) -> bool:
    """Whether a later report, made before long, gives another day than the plan did."""
    if plan.status != "future" or plan.day is None or later.day is None:
        return False
    return (
        plan.states_its_day
        and later.states_its_day
        and "" < plan.passage.published < later.passage.published
        and (plan.passage.day or 0) <= later.day
        and 0 < abs(plan.day - later.day) <= LONGEST_DELAY
    )
