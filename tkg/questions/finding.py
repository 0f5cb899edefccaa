"""Which happening a phrase names, out of all the mentions that answer to it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tkg.questions.happenings import Happening
from tkg.questions.index import Index
from tkg.questions.matching import Match, matches
from tkg.questions.passages import CORRECTED, Mention, Passage
from tkg.questions.phrases import Part, Phrase
from tkg.questions.sameness import differ
from tkg.zh import topics

MOST_PASSAGES = 200
"""Of the passages that hold a phrase's words, the newest this many are read."""

COMMON = 500
"""A term with more passages than this is not fetched once rarer ones have narrowed the search."""

EPISODE_DAYS = 45
"""How far from an event a report may lie and still speak of it without giving its date."""


class Found(NamedTuple):
    happening: Happening
    score: float
    subject: tuple[Part, ...]


def lookup(index: Index, parts: Sequence[Part]) -> dict[str, str]:
    """The passages that may say all the parts, with their publication times."""
    needs = list(dict.fromkeys(tuple(terms) for part in parts for terms in part.terms()))
    counts = {term: index.frequency(term) for term in {term for terms in needs for term in terms}}
    found: dict[str, str] | None = None
    for size, terms in sorted((sum(counts[term] for term in terms), terms) for terms in needs):
        if found is not None and (len(found) <= 4 or (size > COMMON and len(found) <= MOST_PASSAGES // 4)):
            break
        holding = {key: when for term in terms if counts[term] for key, when in index.postings(term).items()}
        found = holding if found is None else {key: when for key, when in found.items() if key in holding}
    return found or {}


def searches(index: Index, phrase: Phrase, near: tuple[str, str] | None) -> Iterator[list[Passage]]:
    """Passages that may name the phrase: first from the index, and then, at a cost, from all the text."""
    found = lookup(index, phrase.parts)
    # With a date in the phrase, the reports that follow that date come first.
    ranked = sorted(found, key=lambda key: (found[key], key), reverse=True)
    if near:
        ranked = [key for key in reversed(ranked) if found[key] >= near[0][:10]] + ranked
    yield index.passages(list(dict.fromkeys(ranked))[:MOST_PASSAGES])
    names = [part for part in phrase.parts if not part.synonyms]
    needles = [terms[0] for part in names for terms in (part.terms()[:2] or [[part.text]])] or [""]
    happening = next((part.synonyms for part in reversed(phrase.parts) if part.synonyms), ())
    yield index.scan(needles[0], needles[-1], f"(?s).*({'|'.join(happening)}).*", MOST_PASSAGES)


def happenings_named(phrase: Phrase, passages: Sequence[Passage]) -> Iterator[Found]:
    """Best first. Reports vote for a day, and the winner takes every report that can be of it."""
    left = [match for passage in passages for match in matches(phrase, passage)]
    left.sort(key=lambda match: (match.mention.passage.published, match.mention.place_in_time))
    if sum(match.by_trigger for match in left) >= 0.2 * len(left):
        left = [match for match in left if match.by_trigger]
    while left:
        score, leader = _elect(left)
        own = [match for match in left if match is leader or _is_of(match, leader)]
        yield Found(Happening([match.mention for match in own], leader.mention), score, leader.subject)
        taken = {match.mention for match in own}
        left = [match for match in left if match.mention not in taken]


def _weight(match: Match) -> float:
    mention = match.mention
    leads = mention.start < mention.passage.lead_end
    return match.quality * (1.0 if leads else 0.5) * (20 if mention.dating == CORRECTED else 1)


def _elect(found: list[Match]) -> tuple[float, Match]:
    by_day: dict[int | None, list[Match]] = defaultdict(list)
    for match in found:
        by_day[match.mention.day].append(match)
    results = []
    for day, voters in by_day.items():
        leader = max(voters, key=lambda match: (_authority(match.mention), _weight(match)))
        votes: dict[str, float] = {}
        for match in found:
            # A document votes once, however often it repeats itself.
            vote = _weight(match) * _support(match.mention, leader.mention)
            if abs(vote) > abs(votes.get(match.mention.document, 0.0)):
                votes[match.mention.document] = vote
        score = sum(votes.values()) * (1.0 if leader.mention.vagueness <= 1 else 0.6)
        results.append((score * (0.7 if leader.mention.status == "future" else 1.0), day or 0, leader))
    score, _, leader = max(results, key=lambda result: result[:2])
    return score, leader


def _authority(mention: Mention) -> tuple[bool, bool, bool]:
    return mention.dating == CORRECTED, mention.vagueness <= 1, mention.status != "future"


def _support(mention: Mention, leader: Mention) -> float:
    """What a mention says for the happening being the leader's, on the leader's day."""
    if mention.day == leader.day:
        return 1.0 if mention.vagueness <= 1 else 0.6
    reported = mention.passage.day
    if reported is None or leader.day is None or abs(reported - leader.day) > EPISODE_DAYS:
        return 0.0
    if reported >= leader.day:
        return 0.0 if mention.status == "future" else 0.2 if mention.vagueness <= 1 else 0.4
    # One that was reported as over before that day speaks against it.
    return 0.3 if mention.status == "future" else -0.2 if mention.kind in topics.ONE_OFF else 0.0


def _is_of(match: Match, leader: Match) -> bool:
    mention, chosen = match.mention, leader.mention
    if mention.document == chosen.document and (mention.same_as or mention.id) == (chosen.same_as or chosen.id):
        return True
    if not (match.by_trigger and leader.by_trigger) or mention.kind != chosen.kind:
        return False
    return can_be(mention, chosen, named=bool(match.subject))


def can_be(mention: Mention, chosen: Mention, *, named: bool) -> bool:
    """For a mention of the chosen one's kind in its story. `named`: the user's words say whose event both are."""
    if differ(mention, chosen, by_names=not named):
        return False
    apart = mention.ends_before(chosen) or chosen.ends_before(mention)
    if mention.day is None or chosen.day is None:
        return not apart and mention.document != chosen.document
    if mention.dating:
        return not apart and (bool(chosen.dating) or abs(mention.day - chosen.day) <= EPISODE_DAYS)
    if mention.kind in topics.ONE_OFF:
        # Bounds that a mention got from its neighbours count for less than its words.
        waited = mention.day - chosen.day
        return abs(waited) <= EPISODE_DAYS and (waited <= 0 if mention.status == "future" else waited >= 0)
    return not apart and abs(mention.day - chosen.day) <= (EPISODE_DAYS if named else 2)
