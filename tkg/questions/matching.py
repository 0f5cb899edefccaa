"""How well a mention answers to a phrase. Words that merely share a sentence do not name an event."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tkg.questions.passages import STATED, Mention, Passage
from tkg.questions.phrases import Part, Phrase
from tkg.records import Span
from tkg.zh import questions as zh
from tkg.zh import topics

WORST_COST = 2.5
"""Each sign that a word does not belong to the trigger has a cost; past this much there is no match."""

BEGUN = 0.9
"""The quality of a match by a verb such as 开始, beside the words."""

_CLAUSE = re.compile(r"[^，。；：！？,;:!?\s]+")


class Match(NamedTuple):
    mention: Mention
    quality: float
    subject: tuple[Part, ...]
    """The phrase without its trigger."""
    by_trigger: bool = True


@lru_cache(maxsize=1024)
def matches(phrase: Phrase, passage: Passage) -> tuple[Match, ...]:
    found = []
    for mention in passage.mentions:
        if mention.placed and (rest := _around(phrase, mention.word, mention.type)):
            cost = _cost(mention, *rest)
            # A phrase ends on its head: 地震救援 is a rescue, and 运动会开幕 an opening.
            is_head = all(part.is_name for part in rest[1])
            if cost <= WORST_COST:
                found.append(Match(mention, (1 - cost / 4) * (1.0 if is_head else 0.3), (*rest[0], *rest[1]), is_head))
    return tuple(found or _spoken_of(phrase, passage))


_around = lru_cache(maxsize=4096)(Phrase.around)


@lru_cache(maxsize=1024)
def is_headline_of(phrase: Phrase, passage: Passage) -> bool:
    """Whether the passage's headline reports the phrase."""
    heading = passage.words[: passage.heading_end]
    return bool(phrase.pieces(heading, (0, len(heading)), 0)) and not zh.STILL_AHEAD.search(heading)


def _cost(mention: Mention, before: list[Part], after: list[Part]) -> float:
    passage = mention.passage
    words, trigger = passage.words, (mention.start, mention.end)
    if not after and any(zh.MAKES_A_NAME.match(words, end) for end in {mention.end, mention.start + 2}):
        return WORST_COST + 1
    opening, closing = mention.clause_span
    if mention.dating < STATED and _is_wished(words, (opening, closing), trigger):
        return WORST_COST + 1
    if mention.status == "future" and zh.WORKED_FOR.search(words, opening, mention.start):
        return WORST_COST + 1
    spans, elsewhere, cost = [], [], 0.0
    for part, is_before in [*((part, True) for part in before), *((part, False) for part in after)]:
        start, end = mention.sentence_span
        own_side = (start, mention.end) if is_before else (mention.start, end)
        if found := part.pieces(words, own_side, mention.start):
            spans += found
        elif found := part.pieces(words, mention.sentence_span, mention.start):
            cost += 2.0 if not is_before and _swaps_agent(mention, spans, found) else 0.75
            spans += found
        elif any(part.pieces(words, (start, end), start) for _, start, end in mention.args):
            continue
        elif found := part.pieces(words, (0, passage.lead_end), 0):
            elsewhere.append(part)
        else:
            return WORST_COST + 1
        if part.is_name and part is (after or before)[-1] and _names_another(mention, part, found[-1][1], bool(after)):
            return WORST_COST + 1
    if elsewhere:
        # The lead may supply the story (缅甸 救援队抵达), but not a subject in place of the one that the clause has.
        may_supply = len(elsewhere) < len(before) or not _has_own_subject(mention)
        cost += 1.5 if may_supply or not all(part.is_name for part in elsewhere) else WORST_COST + 1
    for left, right in pairwise(sorted([*spans, trigger])):
        if not (trigger in (left, right) and _is_argument(mention, right if left == trigger else left)):
            cost += _cost_of_gap(mention, left[1], right[0])
    beside = any(0 <= mention.start - end <= 4 or 0 <= start - mention.end <= 2 for start, end in spans)
    if spans and mention.args and not beside and not any(_is_argument(mention, span) for span in spans):
        cost += 0.75
    return cost


def _has_own_subject(mention: Mention) -> bool:
    """One in its clause, be it only a pronoun, or an agent that an earlier clause gives it."""
    clause = mention.passage.words[mention.clause_span[0] : mention.start]
    has_agent = any(role == "agent" for role, _, _ in mention.args)
    return has_agent or bool(topics.content(clause) or zh.SOMEONE.search(clause))


def _names_another(mention: Mention, name: Part, end: int, is_object: bool) -> bool:
    """Whether the name that ends there only helps to name something else."""
    passage = mention.passage
    if is_object:
        # In 到访的美国特使 the visit is not to 美国.
        is_qualified = end > mention.end and passage.words.startswith("的", mention.end)
        return is_qualified or bool(zh.BODY_OF.match(passage.words, end))
    if not _is_not_there(mention.kind, passage.words, end, mention.start):
        return False
    # 印度国家地震中心 may still report one at home.
    said = Phrase((name, Part(mention.kind, topics.SYNONYMS[mention.kind])))
    spans = said.pieces(passage.words, (0, passage.heading_end), 0)
    return not spans or _runs_on(said, passage, spans)


def _is_wished(words: str, clause: Span, span: Span) -> bool:
    return bool(zh.WISHED_BEFORE.search(words, clause[0], span[1]) or zh.WISHED_AFTER.search(words, span[1], clause[1]))


def _swaps_agent(mention: Mention, subject: list[Span], moved: list[Span]) -> bool:
    """以色列空袭伊朗 is not 伊朗空袭以色列, though 加沙空袭 may be 空袭加沙."""
    one, other = (any(_is_argument(mention, span, "agent") for span in spans) for spans in (subject, moved))
    return other and not one


def _is_argument(mention: Mention, span: Span, role: str | None = None) -> bool:
    return any(start < span[1] and span[0] < end and role in (None, own) for own, start, end in mention.args)


def _cost_of_gap(mention: Mention, start: int, end: int) -> float:
    if end <= start:
        return 0.0
    gap = mention.passage.words[start:end]
    others = sum(start <= other.start < end for other in mention.passage.mentions)
    return (
        len(gap) / 30
        + 0.6 * sum(map(gap.count, "，；,;"))
        + 0.6 * min(others, 2)
        + (1.5 if zh.SPEAKS_OF.search(gap) else 0.0)
    )


def _spoken_of(phrase: Phrase, passage: Passage) -> Iterator[Match]:
    """Where a clause says the whole phrase closely and no trigger is part of it, the event that the clause tells of."""
    words = passage.words
    if not phrase.pieces(words, (0, len(words)), 0):
        return
    subject = tuple(part for part in phrase.parts if part.is_name)
    for clause in _CLAUSE.finditer(words):
        spans = phrase.pieces(words, clause.span(), clause.start())
        if not spans or spans != sorted(spans):
            continue
        start, end = spans[0][0], spans[-1][1]
        gaps = "".join(words[left[1] : right[0]] for left, right in pairwise(spans))
        if (
            len(gaps) > (16 if any(word in gaps for word in zh.DECLARES) else 10)
            or zh.SPEAKS_OF.search(gaps)
            or zh.NOT_SO.search(words[max(start - 2, 0) : start] + gaps)
        ):
            continue
        if _is_wished(words, clause.span(), (start, end)) or _runs_on(phrase, passage, spans):
            continue
        # A trigger among the words has been judged already, and a headline needs a lead that takes it up.
        if any(start <= m.start < end and _around(phrase, m.word, m.type) for m in passage.mentions):
            continue
        lead = passage.heading_end, passage.lead_end
        if start < lead[0] and topics.bigrams(clause[0]).isdisjoint(topics.bigrams(words[slice(*lead)])):
            continue
        if match := _event_of(passage, clause.span(), (start, end), subject):
            yield match
            return


def _runs_on(phrase: Phrase, passage: Passage, spans: list[Span]) -> bool:
    """Whether the words stand in the name of a body or a place."""
    words, last, (start, end) = passage.words, phrase.parts[-1], spans[-1]
    if last.is_name:
        return bool(zh.BODY_OF.match(words, end))
    return bool(
        zh.MAKES_A_NAME.match(words, end) or (spans[1:] and _is_not_there(last.text, words, spans[-2][1], start))
    )


def _is_not_there(happening: str, words: str, place_end: int, start: int) -> bool:
    """中国救援队赴地震灾区 tells of no 中国地震."""
    limit = start if start >= place_end else len(words)
    return topics.kind(happening) in zh.OF_A_PLACE and bool(zh.PEOPLE_OF.match(words, place_end, limit))


def _event_of(passage: Passage, clause: Span, said: Span, subject: tuple[Part, ...]) -> Match | None:
    """The event of the clause that says a phrase, or of the lead if a headline does."""
    start, end = said
    in_heading = start < passage.heading_end
    own = [mention for mention in passage.mentions if clause[0] <= mention.start < clause[1]]
    near = [m for m in passage.mentions if passage.heading_end <= m.start < passage.lead_end] if in_heading else own
    placed = [mention for mention in near if mention.placed]
    if not placed or not all(mention.placed for mention in own):
        return None
    begun = [m for m in placed if m.word in zh.BEGINS or (m.word in zh.DECLARES and 0 <= end - m.end <= 6)]
    begun = [m for m in begun if not passage.words.startswith("的", m.end)]
    heading, anchor = (passage.words[: passage.heading_end], 0) if in_heading else ("", end)
    best = min(
        begun or placed,
        key=lambda m: (
            in_heading and m.status == "future" and m.word not in heading,
            m.type in ("say", "perceive"),
            m.word not in heading,
            m.start < start,
            abs(m.start - anchor),
        ),
    )
    return Match(best, BEGUN if begun else 0.2, subject, by_trigger=False)
