"""What X is: an event named by its id or in words, a date, or the subject of a timeline."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from tkg.errors import NotFoundError, UsageError
from tkg.questions import messages
from tkg.questions.answers import Row
from tkg.questions.candidates import THRESHOLD, Candidate, candidates
from tkg.questions.reader import Cluster, Reader, checked
from tkg.questions.retrieval import Index
from tkg.times.interval import Interval
from tkg.zh.dictionary import plain
from tkg.zh.keywords import Keyword
from tkg.zh.question_forms import DATE

ALTERNATIVES = 3

_ID = re.compile(r".+#[eh]\d+|c-[0-9a-z-]+", re.DOTALL)
_MOST_STORIES, _MOST_ARTICLES = 24, 200
_FLOOR = 0.8
"""How far an article counts without the words, if all of its story's other articles have them."""
_MAIN_FLOOR = 0.7


class Target(NamedTuple):
    """The event that X was taken to be."""

    row: Row
    cluster: Cluster | None
    """None for an event that is in no cluster, and when the query keeps to one document."""
    alternatives: tuple[Row, ...] = ()


class Subject(NamedTuple):
    """What a timeline is about."""

    stories: dict[str, float]
    """Its stories, the best match first, each with how far even those of its articles count that lack the words."""
    documents: dict[str, float]
    """How far each article is about it."""
    words: Sequence[Keyword] = ()
    """Given where the subject is wider than one story, so that a row must name it to count in full."""


def by_id(reader: Reader, id: str) -> Target | None:
    """The event with this id, unless it is none. Within one document, `e3` will do."""
    document = reader.query.document
    if document and re.fullmatch(r"[eh]\d+", id):
        id = f"{document}#{id}"
    if not _ID.fullmatch(id):
        return None
    cluster = reader.cluster_of(id)
    if cluster is None or (document and cluster.id != id):
        row = reader.mention(id)
    else:
        row = reader.row(cluster, None if cluster.id == id else id)
    if document and row.document != document:
        raise NotFoundError(messages.OTHER_DOCUMENT.format(id=id, document=document))
    return Target(row, None if document else cluster)


def period(reader: Reader, x: str) -> Interval | None:
    if periods := reader.periods(x):
        return periods[0]
    if re.fullmatch(r"\d{4}(?:-\d\d?){1,2}", x):
        raise UsageError(messages.NO_SUCH_DATE.format(words=x))
    return None


def without_date(reader: Reader, words: str) -> tuple[str, list[Interval]]:
    """The words apart from a date among them, and what that date may mean."""
    words = plain(words)
    for date in DATE.finditer(words):
        if periods := reader.periods(date[0]):
            return f"{words[: date.start()]} {words[date.end() :]}".strip(), periods
    return words, []


def matches(index: Index, words: str, context: str = "", window: Interval | None = None) -> list[Candidate]:
    """The events that words could mean, the likeliest first. A date among the words narrows the search."""
    from tkg.questions.ranking import rank  # It loads NumPy, which a question by id does without.

    return rank(unranked(index, words, context, window))


def unranked(index: Index, words: str, context: str = "", window: Interval | None = None) -> list[Candidate]:
    query = index.reader.query
    words, periods = without_date(index.reader, words)

    def keep(cluster: Cluster) -> bool:
        dated = not periods or any(period.overlaps(cluster.interval) for period in periods)
        return dated and (window is None or (window.contains(cluster.interval) and query.type in (None, cluster.type)))

    return candidates(index, words, context, keep)


def matched_row(reader: Reader, candidate: Candidate, *, as_matched: bool = False) -> Row:
    """`as_matched` shows the report that matched the words, where the cluster's best one would stand."""
    if reader.query.document:
        return replace(reader.mention(candidate.report), match=candidate.match)
    return reader.row(candidate.cluster, candidate.report if as_matched else None, match=candidate.match)


def choose(reader: Reader, words: str, found: Sequence[Candidate], chosen: Candidate | None = None) -> Target:
    """The likeliest candidate or the one chosen, with the best of other days or stories as its alternatives."""
    chosen = chosen or next(iter(found), None)
    distinct = {(c.cluster.day, c.cluster.story): c for c in reversed([chosen, *found]) if c}
    others = sorted((c for c in distinct.values() if c is not chosen), key=lambda candidate: -candidate.match)
    if chosen is None or chosen.match < THRESHOLD:
        nearest = (matched_row(reader, c) for c in [chosen, *others[:ALTERNATIVES]] if c)
        raise reader.not_found(messages.NO_MATCH.format(words=words.strip("，, ")), nearest)
    alternatives = tuple(matched_row(reader, c) for c in others[:ALTERNATIVES] if c.match >= THRESHOLD / 5)
    return Target(matched_row(reader, chosen), None if reader.query.document else chosen.cluster, alternatives)


def event(index: Index, x: str, context: str = "") -> Target:
    x = checked(x)
    return by_id(index.reader, x) or choose(index.reader, x, matches(index, x, context))


def entity(reader: Reader, name: str) -> str | None:
    """The resolved name of a person, organization or place that the graph knows under this one."""
    from tkg.zh.names import names_in

    spellings = [name, plain(name), *(found.text for found in names_in(name, reader.dictionary)[:1])]
    kinds = {row[0]: row[1] for row in reader.rows("entities", words=list(dict.fromkeys(spellings)))}
    for spelling in (spelling for spelling in spellings if spelling in kinds):
        if resolved := [spelling] if kinds[spelling] else [row[0] for row in reader.rows("alias_of", name=spelling)]:
            return resolved[0]
    return None


def subject(index: Index, words: str) -> Subject:
    """The stories that words name: one with its fragments, or the many of a wider subject."""
    hits = index.search(keywords := index.keywords(words))
    if not hits or hits[0].score < 0.45:
        nearest = (matched_row(index.reader, candidate) for candidate in matches(index, words)[:ALTERNATIVES])
        raise index.reader.not_found(messages.NO_MATCH.format(words=words), nearest)
    best = hits[min(2, len(hits) // 10)].score
    documents = {hit.document: min((hit.score / best - 0.35) / 0.55, 1.0) for hit in hits if hit.score > 0.35 * best}
    mass = defaultdict[str, float](float)
    for document, relevance in islice(documents.items(), _MOST_ARTICLES):
        if story := index.story_of(document, keywords):
            mass[story] += relevance**2
    stories = index.reader.stories(sorted(mass, key=lambda id: (-mass[id], id))[:_MOST_STORIES])
    floors = {story.id: _FLOOR * (mass[story.id] / (story.articles + 2)) ** 0.5 for story in stories}
    # Words that name one episode of a story, and hardly anything outside it, still name that story.
    if stories and mass[(main := stories[0]).id] >= max(sum(mass.values()) / 2, main.articles / 20):
        floors[main.id] = max(1 - mass[main.id] / main.articles, _MAIN_FLOOR)
        return Subject(floors, documents)
    return Subject(floors, documents, keywords)
