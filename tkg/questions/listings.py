"""Lists for back ends and the page: articles, stories, changes, a cluster's reports, and the front page."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import islice
from typing import TypeVar

from tkg.errors import UsageError
from tkg.questions import finding, messages, timelines
from tkg.questions.answers import Activity, ArticleHit, Changes, Listing, Overview, Row, Source, Story
from tkg.questions.finding import Subject
from tkg.questions.query import Query
from tkg.questions.reader import Reader, checked
from tkg.questions.retrieval import Hit, Index
from tkg.times.interval import MAX_TIME, Interval
from tkg.zh.dictionary import plain
from tkg.zh.question_forms import SUGGESTED, short_line
from tkg.zh.sentences import Sentences

T = TypeVar("T")

_LARGEST = 2**31 - 1
_CURSOR = re.compile(r"(\d{1,18})(?:\.(.+))?")


def _page(query: Query, items: Iterable[T]) -> Listing[T]:
    shown = list(islice(items, min(query.offset, _LARGEST), min(query.offset + query.limit + 1, _LARGEST)))
    return Listing(tuple(shown[: query.limit]), len(shown) > query.limit)


def search(index: Index, words: str) -> Listing[ArticleHit]:
    reader, query = index.reader, index.reader.query
    keywords, window = index.keywords(checked(words)), reader.window()
    hits = index.search(keywords)
    hits = [hit for hit in hits if hit.score >= max(hits[0].score * 0.5, 0.3)]
    if not hits:
        raise reader.not_found(messages.NO_ARTICLE.format(words=words))

    def stored() -> Iterator[tuple[Hit, list[str]]]:
        for start in range(0, len(hits), 64):
            rows = {
                row[0]: row for row in reader.rows("documents", ids=[hit.document for hit in hits[start : start + 64]])
            }
            for hit in (hit for hit in hits[start : start + 64] if hit.document in rows):
                published = rows[hit.document][3]
                if window == Interval() or (published and window.overlaps(Interval.covering(published))):
                    yield hit, list(rows[hit.document])

    def found(hit: Hit, row: list[str]) -> ArticleHit:
        text = row.pop()
        spans, folded = Sentences(text).spans, plain(text)
        start, end = max(spans, key=lambda span: sum(bool(word.pattern.search(folded, *span)) for word in keywords))
        story = index.story_of(hit.document, keywords)
        return ArticleHit(*row, story, text[start:end].strip(), round(hit.score, 3))  # type: ignore[call-arg, arg-type]

    page = _page(
        query, sorted(stored(), key=lambda pair: pair[1][3] or "", reverse=True) if query.newest_first else stored()
    )
    return Listing(tuple(found(*pair) for pair in page.rows), page.more)


def stories(index: Index, words: str | None) -> Listing[Story]:
    reader, query, window = index.reader, index.reader.query, index.reader.window()
    if words is None:
        paging = {"skip": min(query.offset, _LARGEST), "count": min(query.limit + 1, _LARGEST)}
        rows = reader.rows(
            "story_list", since=window.earliest[:10], until=window.latest, newest_first=query.newest_first, **paging
        )
        return _page(replace(query, offset=0), (Story(*row) for row in rows))
    whole = finding.subject(index, checked(words)).stories
    found = [story for story in reader.stories(list(whole)) if window.overlaps(Interval.of(story))]
    found.sort(key=lambda story: not whole[story.id])
    return _page(
        query, sorted(found, key=lambda story: story.published or "", reverse=True) if query.newest_first else found
    )


def changes(reader: Reader, cursor: str | None) -> Changes:
    """A cursor is the tick of linking's clock that last changed a cluster, with that cluster's id."""
    query = reader.query
    if not (position := _CURSOR.fullmatch("0" if cursor is None else cursor)):
        raise UsageError(messages.BAD_CURSOR.format(cursor=cursor))
    rows = reader.rows(
        "changes", tick=int(position[1]), after=position[2] or "", story=query.story or "",
        least=-1.0 if query.detail else 0.0, direction=1 if cursor else -1, count=min(query.limit + 1, _LARGEST),
    )  # fmt: skip
    shown = rows[: query.limit] if cursor else rows[: query.limit][::-1]
    return Changes(
        tuple(map(reader.row, reader.clusters(id for id, _ in shown))),
        f"{shown[-1][1]}.{shown[-1][0]}" if shown else position[0],
        more=bool(cursor) and len(rows) > query.limit,
        story=reader.stories([query.story])[0] if query.story else None,
    )


def event(reader: Reader, id: str) -> Row:
    if not (target := finding.by_id(reader, checked(id))):
        raise reader.not_found(messages.NO_EVENT.format(id=id))
    names = []
    for *_, name, kind in reader.rows("arguments", event=target.row.id):
        names += [name] if kind else [row[0] for row in reader.rows("alias_of", name=name)]
    return replace(target.row, entities=tuple(dict.fromkeys(names)))


def reports(reader: Reader, id: str) -> Listing[Source]:
    if (cluster := reader.cluster_of(checked(id))) is None:
        raise reader.not_found(messages.NO_EVENT.format(id=id))
    found = [*reader.sources(cluster.id), *reader.sources(cluster.id, "updates")]
    return _page(reader.query, sorted(found, key=lambda source: source.published or MAX_TIME))


def activity(index: Index, words: str | None) -> tuple[Activity, ...]:
    story = index.reader.query.story
    subject = finding.subject(index, checked(words)) if words else Subject({story: 1.0} if story else {}, {})
    events, articles = Counter[str](), Counter[str]()
    for cluster in timelines.by_salience(index.reader, subject):
        if day := cluster.interval.day:
            events[day] += 1
            articles[day] += cluster.articles
    return tuple(Activity(day, events[day], articles[day]) for day in sorted(events))


def overview(reader: Reader) -> Overview:
    counts = reader.rows("publishers")
    today = date.fromisoformat(reader.covered.latest[:10])

    def asking(days: int | None, **options: object) -> Index:
        start = None if days is None else (today - timedelta(days)).isoformat()
        return Index(Reader(reader.tx, reader.zone, Query(start=start, **options)))  # type: ignore[arg-type]

    recent, largest = (stories(asking(days, limit=12), None).rows for days in (30, None))
    # One article is no running story, however new it is.
    main = tuple(sorted(dict.fromkeys(recent + largest), key=lambda story: story.articles < 2))[:12]
    latest = timelines.timeline(asking(3, end=today.isoformat(), top=10, newest_first=True), None).rows
    events = [
        short_line(row.summary)
        for story in main[:4]
        for row in timelines.timeline(asking(None, story=story.id, top=1), None).rows
    ]
    ends = [end for row in counts for end in row[2:] if end]
    return Overview(
        sum(row[1] for row in counts), min(ends, default=None), max(ends, default=None), main, latest,
        tuple(form.format(line) for form, line in zip(SUGGESTED, events, strict=False)),
        timelines.timeline(asking(None, planned=True, top=8), None).rows,
        tuple((publisher, articles) for publisher, articles, *_ in counts if publisher),
    )  # fmt: skip
