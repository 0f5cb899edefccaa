"""`timeline`, `before`, `after` and `during`: which clusters are listed, and in what order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from tkg.questions import finding, messages
from tkg.questions.answers import Answer, Row
from tkg.questions.finding import Subject, Target
from tkg.questions.in_document import Article
from tkg.questions.order import Order, Placement
from tkg.questions.query import TOP, Query
from tkg.questions.reader import Cluster, Reader, checked, shown
from tkg.questions.retrieval import Index
from tkg.records import Label
from tkg.times.interval import MAX_TIME, Interval
from tkg.zh.dictionary import plain
from tkg.zh.keywords import PART
from tkg.zh.question_forms import Kind

T = TypeVar("T")

SIDES: dict[Kind, Label] = {"before": "BEFORE", "after": "AFTER", "during": "OVERLAP"}
_ALL = 2**31 - 1
_UNNAMED = 0.6
_WHOLE_STORY = 0.25
"""From this floor, a story's articles are listed even where they lack the words."""


def page(query: Query, items: Iterable[T], row: Callable[[T], Row], kind: Kind = "timeline") -> Answer:
    """Only the rows that are shown are built."""
    shown = list(islice(items, min(query.offset, _ALL), min(query.offset + query.limit + 1, _ALL)))
    return Answer(tuple(map(row, shown[: query.limit])), more=len(shown) > query.limit, kind=kind)


def timeline(index: Index, words: str | None) -> Answer:
    reader, query = index.reader, index.reader.query
    words, periods = finding.without_date(reader, checked(words)) if words is not None else ("", [])
    if words and (date := finding.period(reader, words)):
        words, periods = "", [date]
    if query.document:
        return _in_document(reader, None, None, _narrowed(reader.window(), periods))
    target = finding.by_id(reader, words)
    if target and target.cluster is None:
        return _in_document(reader, target, None, reader.window())
    story = target.row.story if target else query.story
    subject = finding.subject(index, words) if words and not target else Subject({story: 1.0} if story else {}, {})
    stories = reader.stories(list(subject.stories))
    near = Interval.of(stories[0]) if stories else None
    window = _narrowed(reader.window(near), sorted(periods, key=lambda period: not (near and period.overlaps(near))))
    if not stories and query.entity is None:
        top = query.top or (None if query.detail or query.planned or window == Interval() else TOP)
        return _listing(reader, [], window, top, "timeline")
    if story and not subject.documents and _is_plain(query) and not periods:
        ids = [row[0] for row in reader.tx.rows("story_timeline", story=stories[0].id, top=min(query.top or TOP, _ALL))]
        chosen = list(reader.clusters(ids))
    else:
        chosen = choose(reader, by_salience(reader, subject), window)
    shown_stories = {cluster.story for cluster in chosen}
    return replace(
        page(query, chosen[::-1] if query.newest_first else chosen, reader.row),
        stories=tuple(story for story in stories if story.id in shown_stories),
        taken=(target.row,) if target else (),
        entity=finding.entity(reader, name) if (name := query.entity or words) else None,
    )


def side(index: Index, x: str, kind: Kind, target: Target | None = None, context: str = "") -> Answer:
    """What lies before, after or during an event or a date."""
    reader, relation = index.reader, SIDES[kind]
    if target is None and not finding.by_id(reader, x := checked(x)) and (date := finding.period(reader, x)):
        note = messages.READ_AS.format(words=x, period=shown(date))
        return replace(within(reader, _beside(date, relation), kind), note=note)
    target = target or finding.event(index, x, context)
    if target.cluster is None:
        answer = _in_document(reader, target, relation, reader.window())
    else:
        answer = _beside_cluster(reader, target.cluster, kind)
    return replace(answer, taken=(target.row,), alternatives=target.alternatives, kind=kind)


def within(reader: Reader, period: Interval, kind: Kind) -> Answer:
    """The news of a period, in the whole graph or in the query's document, story or entity."""
    query, window = reader.query, _narrowed(reader.window(), [period])
    if query.document:
        return replace(_in_document(reader, None, SIDES.get(kind), window), kind=kind)
    if query.story is None and query.entity is None:
        return _listing(reader, [], window, None if query.detail else query.top or TOP, kind)
    chosen = choose(reader, by_salience(reader, Subject({query.story: 1.0} if query.story else {}, {})), window)
    return page(query, chosen[::-1] if query.newest_first or kind == "before" else chosen, reader.row, kind)


def _beside_cluster(reader: Reader, x: Cluster, kind: Kind) -> Answer:
    query, order, relation = reader.query, Order(reader, x), SIDES[kind]
    place = order.during if kind == "during" else order.place if query.detail else order.stored
    window = reader.window(x.interval)
    if kind != "during" and _is_plain(query) and query.story in (None, x.story):
        ids = [row[0] for row in reader.tx.rows(f"story_{kind}", event=x.report, top=min(query.top or TOP, _ALL))]
        chosen = sorted(reader.clusters(ids), key=lambda cluster: cluster.place)
    else:
        ranked = by_salience(reader, Subject({query.story or x.story: 1.0}, {}))
        chosen = choose(
            reader, (c for c in ranked if c.id != x.id and (p := place(c)) and p.relation == relation), window
        )

    def row(cluster: Cluster) -> Row:
        placement = place(cluster) or Placement(relation, cluster.confidence, cluster.reason)
        confidence = round(placement.confidence, 3)
        return reader.row(cluster, in_story=cluster.story == x.story, confidence=confidence, reason=placement.reason)

    chosen = chosen[::-1] if query.newest_first or kind == "before" else chosen
    if query.everything:
        span = Interval.covering(x.day) if kind == "during" and x.interval.day else x.interval
        top = None if query.detail else query.top or TOP
        answer = _listing(reader, chosen, _narrowed(window, [_beside(span, relation)]), top, kind, row, x.story)
    else:
        answer = page(query, chosen, row, kind)
    return replace(answer, stories=reader.stories([x.story]))


def by_salience(reader: Reader, subject: Subject) -> Iterator[Cluster]:
    """The clusters of a subject, of the query's entity, or of both, the most salient first."""
    least, name = -1.0 if reader.query.detail else 0.0, reader.query.entity
    scores: dict[str, float] = {}
    for story, floor in subject.stories.items():
        for id, salience, report, summary in reader.rows("story_clusters", story=story, least=least):
            matching = subject.documents.get(report.rpartition("#")[0], 0.0)
            if matching or floor >= _WHOLE_STORY:
                is_named = any(worth > PART for word in subject.words for *_, worth in word.hits(plain(summary)))
                relevance = floor + (1 - floor) * matching**2
                scores[id] = salience * relevance * (1.0 if is_named or not subject.words else _UNNAMED)
    if name is not None:
        if (resolved := finding.entity(reader, name)) is None:
            raise reader.not_found(messages.NO_ENTITY.format(name=name))
        named = {id: salience for id, salience, _ in reader.rows("entity_clusters", name=resolved, least=least)}
        scores = {id: score for id, score in scores.items() if id in named} if subject.stories else named
    return reader.clusters(sorted(scores, key=lambda id: (-scores[id], id)))


def choose(reader: Reader, ranked: Iterable[Cluster], window: Interval) -> list[Cluster]:
    """The first of the ranked clusters that the query keeps, in order of time."""
    query = reader.query
    kept = (cluster for cluster in ranked if _keeps(reader, cluster, window))
    top = query.top or (None if query.planned else TOP)
    return sorted(kept if query.detail else islice(_distinct(kept), top and min(top, _ALL)), key=lambda c: c.place)


def _keeps(reader: Reader, cluster: Cluster, window: Interval) -> bool:
    query = reader.query
    return (
        window.contains(cluster.interval)
        and query.type in (None, cluster.type)
        and (cluster.state == "planned" or not query.planned)
        and (query.publisher is None or any(s.publisher == query.publisher for s in reader.sources(cluster.id)))
    )


def _distinct(ranked: Iterable[Cluster]) -> Iterator[Cluster]:
    """Salience keeps a story from repeating itself; this does so across stories, and for plans without salience."""
    told: dict[str, list[tuple[str, set[str]]]] = {}
    for cluster in ranked:
        line = plain(cluster.summary)
        pairs = set(map(str.__add__, line, line[1:]))
        same_day = told.setdefault(cluster.day, [])
        others = (other for story, other in same_day if story != cluster.story or not cluster.salience)
        if not any(len(pairs & other) > 0.3 * min(len(pairs), len(other)) for other in others):
            told[cluster.day].append((cluster.story, pairs))
            yield cluster


def _listing(
    reader: Reader,
    first: Sequence[Cluster],
    window: Interval,
    top: int | None,
    kind: Kind,
    row: Callable[[Cluster], Row] | None = None,
    outside: str = "",
) -> Answer:
    """A page of `first`, followed by the clusters of the whole graph within a window: the main ones, or all."""
    query, backwards = reader.query, reader.query.newest_first or kind == "before"
    skip = 0 if top else min(max(query.offset - len(first), 0), _ALL)
    # A plan has no salience if its sentence also tells greater news, yet it may be among the main plans.
    salient_only = not query.planned if top else query.planned and not query.detail
    conditions = {
        "since": window.earliest, "until": window.latest, "type": query.type or "", "outside": outside,
        "state": "planned" if query.planned else "", "by_salience": bool(top), "backwards": backwards and not top,
        "least": 0.0 if salient_only else -1.0,
        "skip": skip, "count": min(3 * top if top else query.limit + 1, _ALL),
    }  # fmt: skip
    if reader.as_of == MAX_TIME and query.publisher is None:
        ids = reader.rows("period_clusters", **conditions)
    else:
        ids = reader.rows("period_reported", as_of=reader.as_of, publisher=query.publisher or "", **conditions)
    kept = (cluster for cluster in reader.clusters(row[0] for row in ids) if _keeps(reader, cluster, window))
    rest = list(islice(_distinct(kept), min(top, _ALL)) if top else kept)
    if top or reader.as_of != MAX_TIME:
        rest.sort(key=lambda cluster: cluster.place, reverse=backwards)
    answer = page(replace(query, offset=query.offset - skip), [*first, *rest], row or reader.row, kind)
    note = None if answer.rows else "; ".join(reader.pending()) or None
    return replace(answer, more=answer.more or (not top and len(ids) > query.limit), note=note)


def _in_document(reader: Reader, x: Target | None, relation: Label | None, window: Interval) -> Answer:
    query = reader.query
    if x and x.row.status == "unreal":
        return Answer((), note=messages.UNREAL)
    article = Article(reader, x.row.document if x else str(query.document))
    placed = article.beside(x.row, relation) if x and relation else dict.fromkeys(article.events)
    ids = [id for id in article.in_order() if id in placed and article.keeps(article.events[id], window)]
    ids = (ids[::-1] if query.newest_first or relation == "BEFORE" else ids)[: query.top]
    return replace(page(query, ids, lambda id: article.row(id, placed[id])), note="; ".join(article.notes) or None)


def _is_plain(query: Query) -> bool:
    """Whether nothing narrows the query, so that the files at the top of `cypher/` answer it."""
    narrowing = query.entity, query.start, query.end, query.type, query.publisher, query.as_of
    return not (query.detail or query.planned or any(value is not None for value in narrowing))


def _beside(period: Interval, relation: Label) -> Interval:
    """All the time before a period, after it, or the period itself. A `!` sorts an instant after itself."""
    if relation == "BEFORE":
        return Interval(latest=period.earliest[:-1])
    return Interval(earliest=f"{period.latest}!") if relation == "AFTER" else period


def _narrowed(window: Interval, periods: Sequence[Interval]) -> Interval:
    return (
        Interval(max(window.earliest, periods[0].earliest), min(window.latest, periods[0].latest))
        if periods
        else window
    )
