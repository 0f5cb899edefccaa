"""Which reports belong to an event's story."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from tkg.questions.finding import EPISODE_DAYS
from tkg.questions.happenings import Happening
from tkg.questions.index import Index
from tkg.questions.passages import Mention, Passage, day_number
from tkg.questions.phrases import Part, Phrase
from tkg.questions.sameness import blocks_near, differ, same, traits
from tkg.questions.searching import MOST_PASSAGES, lookup
from tkg.records import Span
from tkg.zh.questions import ENDS, STANDING_BODIES
from tkg.zh.topics import ONE_OFF, bigrams

MOST_RELATED = 40
"""How many passages are read, nearest in time first, that have the story's subject but not all its words."""

QUIET_DAYS = 60
"""A story is over, or has not begun, where no report comes for this long."""

PERSON_DAYS = 21

FRESH_DAYS = 3
"""So soon after an event, a report may speak of it in other words."""

WARNING_DAYS = 10
"""What is reported of a place longer than this before a calamity is other news."""

Story = dict[Passage, list[Mention]]


def story_of_phrase(
    index: Index,
    phrase: Phrase,
    subject: Sequence[Part],
    x: Happening,
    passages: Sequence[Passage],
    *,
    every_episode: bool = False,
) -> Story:
    """The passages that say the phrase around the time of X, and those on its subject that speak alike."""
    if len(passages) >= MOST_PASSAGES:
        # X was found in a sample, and its story needs the reports of its own time.
        nearest = _nearest(lookup(index, phrase.parts), x, _reach(x, ()))[:MOST_PASSAGES]
        passages = index.passages([*nearest, *(passage.id for passage in passages if every_episode)])
    told = {passage: spans for passage in passages if (spans := _telling(phrase, passage))}
    for mention in x.mentions:
        told[mention.passage] = (*told.get(mention.passage, ()), _scope(mention.passage, mention.start))
    episode = _episode(told, x)
    core = [passage for passage in episode if _is_whole(passage, told[passage])] or [x.best.passage]
    if not every_episode:
        told = {passage: told[passage] for passage in episode}
    names = [part for part in subject if part.is_name] or subject
    if names:
        days = _reach(x, episode)
        nearby = _nearest(lookup(index, names, days), x, days, episode)
        related = [passage for passage in index.passages(nearby[:MOST_RELATED]) if passage not in told]
        naming = {passage: spans for passage in related if (spans := _telling(Phrase(tuple(names)), passage))}
        # Where much of the subject's news at that time says the whole phrase, the subject alone names the story,
        # unless it is in the news every day, as a government is.
        crowd = len(naming) * max(len(nearby) / MOST_RELATED, 1)
        is_enough = len(core) >= 0.2 * crowd and not _is_calamity(x) and not names[-1].text.endswith(STANDING_BODIES)
        profile = _profile(core)
        for passage, spans in naming.items():
            if is_enough or (_is_whole(passage, spans) and _likeness(passage, profile, names) >= 0.12):
                told[passage] = spans
            elif _is_next_of_person(passage, x):
                told[passage] = _sentences(Phrase(tuple(names)), passage)
    return {passage: _within(passage, spans) for passage, spans in told.items()}


def story_of_mention(index: Index, mention: Mention) -> Story:
    """Its own passage, those that report the same event, and those whose opening shares its rarer words."""
    own = mention.passage
    story = {own: _within(own, [(0, len(own.words))])}
    filed = {key: when for block in blocks_near(mention) for key, when in index.postings(block).items()}
    x = Happening([mention])
    days = _reach(x, [own])
    for passage in index.passages(_nearest(filed, x, days, [own])[:MOST_RELATED]):
        if again := [m for m in passage.mentions if m.placed and m.kind == mention.kind and same(m, mention)]:
            story.setdefault(passage, _within(passage, [_scope(passage, m.start) for m in again]))
    names = traits(mention).names
    terms = sorted(own.topic | names, key=lambda term: (term not in names, own.words.find(term), term))[:16]
    weights = {term: 1 / math.log(1 + count) for term in terms if 1 < (count := index.frequency(term)) <= 2000}
    scores: Counter[str] = Counter()
    published = {}
    for term, weight in weights.items():
        published.update(postings := index.postings(term, days=days))
        scores.update(dict.fromkeys(postings, weight))  # type: ignore[arg-type]
    likely = {key: published[key] for key, score in scores.items() if score >= 0.2 * sum(weights.values())}
    profile = _profile(story)
    for passage in index.passages(_nearest(likely, x, days, [own])[:MOST_RELATED]):
        shared = sum(weights.get(term, 0.0) for term in passage.topic)
        if (
            shared >= 0.2 * sum(weights.values())
            and _likeness(passage, profile, ()) >= 0.2
            and not _is_twin(passage, own)
        ):
            story[passage] = _within(passage, [(0, len(passage.words))])
    return story


def story_around(index: Index, phrase: Phrase, mention: Mention) -> Story:
    """The mention's story, without other days' reports that lack the rarest of the names that were asked for.

    Reports of two typhoons speak alike, and only the name tells them apart.
    """
    story = story_of_mention(index, mention)
    pairs = {pair for part in phrase.parts if part.is_name for pair in bigrams(part.text)}
    counts = {pair: count for pair in sorted(pairs) if (count := index.frequency(pair))}
    if not counts or (day := mention.day) is None:
        return story
    rarest = min(counts.values())
    rare = [pair for pair, count in counts.items() if count <= 3 * rarest + 5]
    return {
        passage: mentions
        for passage, mentions in story.items()
        if passage.day is None
        or abs(passage.day - day) <= FRESH_DAYS
        or any(pair in passage.words for pair in rare)
        or any(other.kind == mention.kind and other.day == day for other in mentions)
    }


def closing(phrase: Phrase, x: Mention, story: Iterable[Mention]) -> Mention | None:
    """Where the story says that what the phrase names is over, on the day that most reports give."""
    ends = [
        m
        for m in story
        if m.word in ENDS and m.states_its_day and x.ends_before(m) and phrase.pieces(m.passage.words, m.clause_span, 0)
    ]
    votes = Counter(end.day for end in ends)
    return max(ends, key=lambda end: (votes[end.day], end.status != "future", end.day or 0), default=None)


def _is_twin(passage: Passage, own: Passage) -> bool:
    """Reports of two earthquakes speak much alike, but lead with different places."""
    ones, others = ([m for m in p.mentions if m.start < p.lead_end and m.kind in ONE_OFF] for p in (passage, own))
    pairs = [(one, other) for one in ones for other in others if one.kind == other.kind]
    return bool(pairs) and all(differ(one, other) for one, other in pairs)


@lru_cache(maxsize=1024)
def _telling(phrase: Phrase, passage: Passage) -> tuple[Span, ...]:
    """The parts of a passage that are about the phrase."""
    words = passage.words
    if phrase.pieces(words, (0, passage.lead_end), 0):
        return ((0, len(words)),)
    if not phrase.pieces(words, (0, len(words)), 0):
        return ()
    return tuple(_scope(passage, start) for start, _ in _sentences(phrase, passage))


def _sentences(phrase: Phrase, passage: Passage) -> tuple[Span, ...]:
    return tuple(span for span in passage.sentences.spans if phrase.pieces(passage.words, span, span[0]))


def _scope(passage: Passage, offset: int) -> Span:
    """A lead brings its passage into a story, a paragraph's opening its paragraph, and another sentence itself."""
    words = passage.words
    if offset < passage.lead_end:
        return 0, len(words)
    start, end = passage.sentences.span(offset)
    if not words[words.rfind("\n", 0, start) : start].strip():
        end = (words + "\n").index("\n", start)
    return start, end


def _is_whole(passage: Passage, spans: Sequence[Span]) -> bool:
    return (0, len(passage.words)) in spans


def _within(passage: Passage, spans: Sequence[Span]) -> list[Mention]:
    return [m for m in passage.mentions if m.placed and any(start <= m.start < end for start, end in spans)]


def _is_next_of_person(passage: Passage, x: Happening) -> bool:
    """What is said of a person in the weeks around their election or arrest is of that story, whatever its words."""
    if passage.day is None or x.best.day is None:
        return False
    return x.best.type in ("personnel", "justice") and abs(passage.day - x.best.day) <= PERSON_DAYS


def _is_calamity(x: Happening) -> bool:
    return x.best.type in ("disaster", "accident", "attack")


def _episode(passages: Iterable[Passage], x: Happening) -> list[Passage]:
    """Those that a run of reports joins to X."""
    reporting = {mention.passage for mention in x.mentions}
    if (day := x.best.day) is None:
        return list(passages)
    days = sorted({passage.day for passage in passages if passage.day is not None})
    first = _run_end(
        day, (other for other in reversed(days) if other < day), WARNING_DAYS if _is_calamity(x) else QUIET_DAYS
    )
    last = _run_end(day, (other for other in days if other > day), QUIET_DAYS)
    return [p for p in passages if p.day is None or first <= p.day <= last or p in reporting]


def _run_end(day: int, further: Iterator[int], gap: int) -> int:
    for other in further:
        if abs(other - day) > gap:
            break
        day = other
    return day


def _reach(x: Happening, episode: Sequence[Passage]) -> tuple[int, int] | None:
    """The first and last day on which a report is near the episode."""
    if (day := x.best.day) is None:
        return None
    days = [day, *(p.day for p in episode if p.day is not None and abs(p.day - day) <= 2 * QUIET_DAYS)]
    return min(days) - (WARNING_DAYS if _is_calamity(x) else QUIET_DAYS), max(days) + EPISODE_DAYS


def _nearest(
    found: dict[str, str], x: Happening, days: tuple[int, int] | None, known: Sequence[Passage] = ()
) -> list[str]:
    """The ids of those that were published on those days and are not known, the nearest to X first."""
    keys = found.keys() - {passage.id for passage in known}
    if (day := x.best.day) is None or days is None:
        return sorted(keys)
    dated = ((day_number(found[key]) if found[key] else day, key) for key in keys)
    return [key for _, key in sorted((abs(d - day), key) for d, key in dated if days[0] <= d <= days[1])]


def _profile(passages: Iterable[Passage]) -> set[str]:
    passages = list(passages)
    counts = Counter(term for passage in passages for term in passage.topic | {m.kind for m in passage.mentions})
    return {term for term, count in counts.items() if count > len(passages) // 8}


def _likeness(passage: Passage, profile: set[str], names: Sequence[Part]) -> float:
    """The share of the passage's opening, its subject aside, that the story has said."""
    topic = {term for term in passage.topic if not any(term in part.text for part in names)}
    return len(topic & profile) / len(topic) if topic else 1.0
