"""Whether two mentions report one happening, judged from the two alone, and the groups that follow."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tkg.questions.passages import Mention
from tkg.records import Role
from tkg.zh import topics

ONE_OFF_DAYS = 14
"""How long after an earthquake or an inauguration a report may name it with no date and still be linked."""

RECURRING_DAYS = 2
"""The same for a meeting or an air strike, of which there may be another next week."""

VAGUEST_DAYS = 31
"""An event dated to a longer period is a trend or a total, and is not linked."""

# A story repeats its names, and a sentence serves all its events.
_content = lru_cache(maxsize=4096)(topics.content)
_regions = lru_cache(maxsize=4096)(topics.regions)


class Traits(NamedTuple):
    names: set[str]
    """Of its arguments, or else of what stands before the trigger, and of what follows."""
    after: set[str]
    """What follows the trigger: whom it met, what it signed."""
    roles: dict[Role, set[str]]
    sentence: set[str]
    figures: dict[str, set[str]]
    regions: dict[str, set[str]]


@lru_cache(maxsize=8192)
def traits(mention: Mention) -> Traits:
    words, (start, end) = mention.passage.words, mention.clause_span
    # A figure belongs to the trigger that follows it: 3人死亡、5人受伤.
    own_start = max([start, *(m.end for m in mention.passage.mentions if m.end <= mention.start)])
    own_end = min([end, *(m.start for m in mention.passage.mentions if m.start >= mention.end)])
    head, tail = words[own_start : mention.start], words[mention.end : own_end].partition("、")[0]
    args = [words[start:end] for _, start, end in mention.args]
    roles: dict[Role, set[str]] = {}
    for role, start, end in mention.args:
        if terms := _content(words[start:end]) - {mention.kind}:
            roles.setdefault(role, set()).update(terms)
    # What follows 地震 is its aftermath, but what follows 当选 is the office.
    one_off = mention.kind in topics.ONE_OFF and mention.type != "personnel"
    before, after = _content(head), set() if one_off else _content(tail)
    return Traits(
        names=(set().union(*roles.values()) or before) | after,
        after=after,
        roles=roles,
        sentence=_content(words[slice(*mention.sentence_span)]).union(*map(_content, args)),
        figures=topics.figures(head + mention.word + ("" if one_off or mention.type in ("die", "injure") else tail)),
        regions=_regions(" ".join([head, *args])),
    )


def reach(mention: Mention) -> int:
    return ONE_OFF_DAYS if mention.kind in topics.ONE_OFF else RECURRING_DAYS


def block(mention: Mention) -> str:
    """The key under which a mention is filed."""
    return blocks_near(mention)[0]


def blocks_near(mention: Mention) -> tuple[str, ...]:
    """Its own key and the one on either side, under which all lies that may be the same."""
    return _blocks(mention.kind, None if mention.day is None else mention.day // reach(mention))


@lru_cache(maxsize=4096)
def _blocks(kind: str, period: int | None) -> tuple[str, ...]:
    return (f"={kind}",) if period is None else tuple(f"={kind} {period + shift}" for shift in (0, -1, 1))


def is_linkable(mention: Mention) -> bool:
    """Whether SAME_AS may join it to other documents. Later mentions in a document go through the first."""
    return (
        mention.placed
        and mention.same_as is None
        and mention.type not in ("say", "perceive")
        and mention.day is not None
        and not (mention.dating and mention.vagueness > VAGUEST_DAYS)
    )


def same(a: Mention, b: Mention) -> bool:
    """For two mentions of one kind. The test is symmetric."""
    if a.document == b.document or a.ends_before(b) or b.ends_before(a):
        return False
    if a.day is None or b.day is None:
        return a.day == b.day and alike(a, b)
    return abs(a.day - b.day) <= reach(a) and alike(a, b)


def alike(a: Mention, b: Mention) -> bool:
    """Whether who, where and how many agree, whatever the dates."""
    # This is the cheapest test, and only a one-off event or two that are dated to the day can do without it.
    if a.kind not in topics.ONE_OFF and (a.vagueness or b.vagueness) and not _same_topic(a, b):
        return False
    one, other = traits(a), traits(b)
    if differ(a, b):
        return False
    if a.kind in topics.ONE_OFF:
        if one.names and other.names:
            return max(_share(one.names, other.sentence), _share(other.names, one.sentence)) >= 0.6
    elif one.names and other.names:
        agreement = min(_share(one.names, other.sentence), _share(other.names, one.sentence))
        if a.vagueness == b.vagueness == 0:
            if _same_topic(a, b):
                return agreement >= 0.4 or max(_share(one.names, _context(b)), _share(other.names, _context(a))) >= 0.8
            return agreement >= 0.4 and len(one.names & other.names) >= 3
        return agreement >= 0.6
    # A bare 3人死亡 or 地震 is known by the news that it stands in.
    named_alike = (
        a.kind in topics.ONE_OFF or bool(one.figures.keys() & other.figures.keys()) or a.sentence == b.sentence
    )
    return named_alike and _same_topic(a, b)


def can_have_rivals(mention: Mention) -> bool:
    """Another day or figure for a meeting or a sale means another event; for a wreck or a toll it may be an error."""
    return mention.kind in topics.ONE_OFF or mention.type in ("die", "injure")


def rivalry(a: Mention, b: Mention) -> str | None:
    """How `b` contradicts `a`, if it seems to report the same event and gives another day or figure."""
    if a.document == b.document or a.day is None or b.day is None or abs(a.day - b.day) > RECURRING_DAYS:
        return None
    if a.ends_before(b) or b.ends_before(a):
        # Had either been reported before the other took place, they would be two events.
        both_over = min(a.passage.day or 0, b.passage.day or 0) >= max(a.day, b.day)
        if a.kind in topics.ONE_OFF and a.states_its_day and b.states_its_day and both_over and alike(a, b):
            return f"{b.id} dates it to {b.moment[:10]}"
        return None
    one, other = traits(a), traits(b)
    only_figures = _figures_differ(one, other) and not _places_differ(one, other) and not _names_differ(a, b)
    # A toll that rises from one day's report to the next is no disagreement.
    is_news = abs((a.passage.day or 0) - (b.passage.day or 0)) <= 1
    if a.day == b.day and is_news and only_figures and _same_topic(a, b):
        return f"{b.id} says “{b.passage.text[slice(*b.clause_span)]}”"
    return None


@lru_cache(maxsize=4096)
def differ(a: Mention, b: Mention, *, by_names: bool = True) -> bool:
    """Whether they name different places, figures or people."""
    one, other = traits(a), traits(b)
    return _places_differ(one, other) or _figures_differ(one, other) or (by_names and _names_differ(a, b))


def _places_differ(one: Traits, other: Traits) -> bool:
    return any(
        not any(x.endswith(y) or y.endswith(x) for x in one.regions[rank] for y in other.regions[rank])
        for rank in one.regions.keys() & other.regions.keys()
    )


def _figures_differ(one: Traits, other: Traits) -> bool:
    return any(one.figures[unit].isdisjoint(other.figures[unit]) for unit in one.figures.keys() & other.figures.keys())


def _names_differ(a: Mention, b: Mention) -> bool:
    one, other = traits(a), traits(b)
    # One report names the county and another a town in it, having named the county in its lead.
    here, there = one.roles.get("place"), other.roles.get("place")
    if here and there and max(_share(here, _context(b)), _share(there, _context(a))) < 0.5:
        return True
    sides = [(names, other.roles[role]) for role, names in one.roles.items() if role in other.roles and role != "place"]
    if one.after and other.after:
        sides.append((one.after, other.after))
    return any(max(_share(x, other.sentence), _share(y, one.sentence)) < 0.5 for x, y in sides)


def _context(mention: Mention) -> set[str]:
    return traits(mention).sentence | mention.passage.topic


def _share(part: set[str], whole: set[str]) -> float:
    return len(part & whole) / len(part)


def _same_topic(a: Mention, b: Mention) -> bool:
    one, other = a.passage.topic, b.passage.topic
    shared = len((one & other) - {a.kind})
    return shared > 0 and shared >= 0.25 * min(len(one), len(other))


def seniority(mention: Mention) -> tuple[float, int, str, str]:
    """Which of several earlier reports a mention is linked to: the one that sorts first.

    The sharpest date wins. Of two days the later wins, so an undated 地震 means the last one before its report.
    """
    return mention.vagueness, -(mention.day or 0) if mention.dating else 0, mention.passage.published, mention.id


def may_follow(mention: Mention, other: Mention) -> bool:
    """Links point back in order of publication, so a feed that is read in order never changes an old one."""
    if (other.passage.published, other.document) >= (mention.passage.published, mention.document):
        return False
    # A report dated to a whole week would join the two earthquakes of that week.
    too_vague = other.dating and other.vagueness > max(mention.vagueness, 1) and other.day != mention.day
    return not too_vague and same(mention, other)


class Blocks:
    """Mentions filed so that each is compared with few."""

    def __init__(self, mentions: Iterable[Mention]) -> None:
        self._filed: dict[str, list[Mention]] = defaultdict(list)
        for mention in sorted(mentions, key=seniority):
            self._filed[block(mention)].append(mention)

    def near(self, mention: Mention) -> list[list[Mention]]:
        return [filed for key in blocks_near(mention) if (filed := self._filed.get(key))]

    def senior(self, mention: Mention) -> Mention | None:
        """The best earlier report of the same happening."""
        best = None
        for filed in self.near(mention):
            for other in filed:
                if other.document != mention.document and may_follow(mention, other):
                    best = other if best is None else min(best, other, key=seniority)
                    break
        return best
