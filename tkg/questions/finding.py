"""Which happening a phrase names, out of all the mentions that answer to it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tkg.questions.happenings import Happening, is_superseded
from tkg.questions.matching import BEGUN, Match, is_headline_of, matches
from tkg.questions.passages import CARRIED, CORRECTED, STATED, Mention, Passage
from tkg.questions.phrases import Part, Phrase
from tkg.questions.sameness import differ
from tkg.zh import topics

EPISODE_DAYS = 45
"""How far from an event a report may lie and still speak of it without giving its date."""

CONTENDERS = 6
"""How many days, those with the most reports of their own, stand in a vote."""


class Found(NamedTuple):
    happening: Happening
    score: float
    subject: tuple[Part, ...]


def happenings_named(phrase: Phrase, passages: Sequence[Passage]) -> Iterator[Found]:
    """Best first. Reports vote for a day, and the winner takes every report that can be of it."""
    found = [match for passage in passages for match in matches(phrase, passage)]
    found.sort(key=lambda match: (match.mention.passage.published, match.mention.place_in_time))
    if sum(match.by_trigger for match in found) >= 0.2 * len(found):
        found = [match for match in found if match.by_trigger or match.quality >= BEGUN]
    left = [_ballot(phrase, match) for match in found]
    while left:
        score, leader = _elect(left)
        own = [ballot.match.mention for ballot in left if ballot.match is leader or _is_of(ballot.match, leader)]
        yield Found(Happening(own, leader.mention), score, leader.subject)
        left = [ballot for ballot in left if ballot.match.mention not in own]


class _Ballot(NamedTuple):
    match: Match
    weight: float
    day: int | None
    trust: float
    """How far the mention's word on the day counts."""


def _ballot(phrase: Phrase, match: Match) -> _Ballot:
    mention = match.mention
    weight = match.quality * (1.0 if mention.start < mention.passage.lead_end else 0.6)
    weight *= (1.5 if is_headline_of(phrase, mention.passage) else 1.0) * (20 if mention.dating == CORRECTED else 1)
    if mention.states_its_day:
        return _Ballot(match, weight, mention.day, 0.8 if mention.is_ahead else 1.0)
    if mention.is_ahead or mention.is_recalled or (mention.dating and mention.vagueness > 1):
        return _Ballot(match, weight, mention.day, 0.1)
    is_pinned = mention.earliest and mention.latest and mention.earliest[:10] == mention.latest[:10]
    return _Ballot(match, weight, mention.day, 0.6 if is_pinned else 0.5)


def _elect(ballots: list[_Ballot]) -> tuple[float, Match]:
    by_day: dict[int | None, list[_Ballot]] = defaultdict(list)
    for ballot in ballots:
        by_day[ballot.day].append(ballot)
    favourites = sorted(by_day.values(), key=lambda own: (sum(b.weight * b.trust for b in own), own[0].day or 0))
    results = []
    for own in favourites[-CONTENDERS:]:
        leader = max(own, key=_authority)
        votes: dict[str, float] = {}
        for ballot in ballots:
            # A document votes once, however often it repeats itself.
            vote, document = ballot.weight * _support(ballot, leader.day), ballot.match.mention.document
            if abs(vote) > abs(votes.get(document, 0.0)):
                votes[document] = vote
        # What follows an event in the news follows every earlier day too, so a day needs reports of its own.
        score = min(sum(votes.values()), 4 * sum(ballot.weight * ballot.trust for ballot in own))
        results.append((score * (0.2 + 0.8 * max(ballot.trust for ballot in own)), leader.day or 0, leader.match))
    score, _, match = max(results, key=lambda result: result[:2])
    return score, match


def _authority(ballot: _Ballot) -> tuple[bool, bool, float]:
    """The mention that stands for a day: a user's, or else a report from that time which tells it as done."""
    mention = ballot.match.mention
    is_fresh = abs((mention.passage.day or 0) - (ballot.day or 0)) <= 1
    is_done = ballot.trust > 0.5 and not mention.is_ahead and mention.passage.day is not None
    return (
        mention.dating == CORRECTED,
        is_done and mention.dating != CARRIED,
        ballot.trust * ballot.weight * (1 + is_fresh),
    )


def _support(ballot: _Ballot, day: int | None) -> float:
    """What a mention says for the happening having been on a day."""
    if ballot.day == day:
        return ballot.trust
    mention = ballot.match.mention
    reported = mention.passage.day
    if reported is None or day is None or abs(reported - day) > EPISODE_DAYS or not ballot.match.by_trigger:
        return 0.0
    if mention.is_ahead:
        # A plan for another day, published after this one, speaks against it.
        return (-0.3 if reported > day else 0.0) if mention.states_its_day else 0.3 if reported < day else 0.0
    if reported >= day:
        return 0.15 if mention.states_its_day else 0.3
    # One that was reported as over before that day speaks against it.
    return -0.15 if mention.kind in topics.ONE_OFF else 0.0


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
    waited = (mention.passage.day or mention.day) - chosen.day
    if mention.dating and not apart:
        return bool(chosen.earliest and chosen.latest) or abs(waited) <= EPISODE_DAYS
    if is_superseded(mention, chosen):
        return not differ(mention, chosen)
    if mention.dating >= STATED and (mention.states_its_day or not mention.is_ahead):
        return False
    if mention.kind in topics.ONE_OFF or (mention.is_ahead and named):
        # Bounds that a mention has from its neighbours count for less than its words.
        return abs(waited) <= EPISODE_DAYS and (waited <= 0 if mention.is_ahead else waited >= 0)
    return not apart and abs(waited) <= (EPISODE_DAYS if named else 2)
