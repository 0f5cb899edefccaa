"""One question's view of the graph: its clusters as they stand, or as they were believed at a date, and their rows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from tkg.errors import NotFoundError, UsageError
from tkg.graph import Transaction
from tkg.graph.rows import version
from tkg.questions import messages
from tkg.questions.answers import Row, Source, Story
from tkg.questions.query import Query
from tkg.records import Argument, EventType, State
from tkg.times.interval import MAX_TIME, Interval
from tkg.zh.dictionary import Dictionary, load_dictionary, plain
from tkg.zh.question_forms import MAY_BE_DATE, NO_YEAR

LONGEST_QUESTION = 200
MOST_SOURCES = 50
_CHUNK = 64


class Cluster(NamedTuple):
    """The properties of an `EventCluster`."""

    id: str
    story: str
    report: str
    summary: str
    type: EventType
    state: State
    earliest: str | None
    latest: str | None
    reason: str
    confidence: float
    disagreement: str | None
    articles: int
    voices: int
    importance: float
    salience: float
    sequence: int

    @property
    def interval(self) -> Interval:
        return Interval.of(self)

    @property
    def day(self) -> str:
        """The day on which a timeline shows it."""
        return (self.earliest or self.latest or MAX_TIME)[:10]

    @property
    def place(self) -> tuple[str, int, str, str]:
        """Sorts clusters as `story_timeline.cypher` does."""
        return self.day, self.sequence, self.earliest or self.latest or MAX_TIME, self.id


class Reader:
    def __init__(self, tx: Transaction, zone: str, query: Query) -> None:
        self.tx, self.zone, self.query = tx, zone, query
        self.as_of = MAX_TIME
        if query.as_of is not None:
            self.as_of = self.date("as-of", str(query.as_of)).latest
        if query.document is not None and not self.rows("documents", ids=[query.document]):
            raise NotFoundError(messages.NO_DOCUMENT.format(id=query.document))
        if query.story is not None and not self.stories([query.story]):
            raise NotFoundError(messages.NO_STORY.format(id=query.story))

    def rows(self, name: str, /, **parameters: Any) -> Sequence[Sequence[Any]]:
        return self.tx.rows(f"questions/{name}", **parameters)

    def not_found(self, message: str, suggestions: Iterable[Row] = ()) -> NotFoundError:
        """The error, with whatever may have kept the answer out of sight."""
        notes = [messages.AS_OF.format(date=self.as_of[:10])] if self.as_of != MAX_TIME else []
        return NotFoundError("; ".join([message, *notes, *self.pending()]), suggestions)

    def pending(self) -> list[str]:
        return [messages.PENDING.format(document=document) for (document,) in self.rows("pending")]

    @cached_property
    def dictionary(self) -> Dictionary:
        return load_dictionary(next((text for text, _ in self.rows("linking")), None))

    @cached_property
    def covered(self) -> Interval:
        """From the first publication to the last, or to now if that is earlier."""
        ends = [end for row in self.rows("publishers") for end in row[2:] if end] or [self.now]
        return Interval(min(ends), min(Interval.covering(max(ends)).latest, self.now))

    @property
    def now(self) -> str:
        return self.as_of if self.as_of != MAX_TIME else f"{datetime.now(ZoneInfo(self.zone)):%Y-%m-%dT%H:%M:%S}"

    def periods(self, text: str) -> list[Interval]:
        """What a date may mean, if `text` is one. With no year, it is taken in each year that the graph covers."""
        if not MAY_BE_DATE.fullmatch(text := plain(text).strip().upper()):
            return []
        from tkg.times.user_dates import read_period  # Most questions hold no date, and do without the time grammar.

        if not NO_YEAR.match(text):
            return [Interval.of(period)] if (period := read_period(text, self.now)) else []
        years = range(int(self.covered.latest[:4]), int(self.covered.earliest[:4]) - 1, -1)
        dated = (
            read_period(f"{year}{'-' if text.isascii() else '年'}{text.lstrip('从')}", self.now) for year in years[:50]
        )
        return sorted((Interval.of(period) for period in dated if period), key=lambda p: not p.overlaps(self.covered))

    def date(self, option: str, text: str, near: Interval | None = None) -> Interval:
        if not (periods := self.periods(checked(text))):
            raise UsageError(messages.NOT_A_DATE.format(option=option, words=text))
        return next((period for period in periods if near and period.overlaps(near)), periods[0])

    def window(self, near: Interval | None = None) -> Interval:
        """The period that the query's start and end leave."""
        start, end = self.query.start, self.query.end
        since = Interval() if start is None else self.date("the start", str(start), near)
        until = Interval() if end is None else self.date("the end", str(end), near)
        if since.earliest > until.latest and NO_YEAR.match(str(start)):
            since = next((period for period in self.periods(str(start)) if period.earliest <= until.latest), since)
        if since.earliest > until.latest:
            raise UsageError(messages.REVERSED.format(start=start, end=end))
        if self.query.planned and start is None:
            since = Interval.covering(self.covered.latest[:10] if self.as_of == MAX_TIME else self.as_of[:10])
        return Interval(since.earliest, until.latest)

    def stories(self, ids: Sequence[str]) -> tuple[Story, ...]:
        found = {row[0]: Story(*row) for row in self.rows("stories", ids=list(ids))} if ids else {}
        return tuple(found[id] for id in ids if id in found)

    def clusters(self, ids: Iterable[str]) -> Iterator[Cluster]:
        """Those of the clusters that were known by the query's date, in the order given. They are read as needed."""
        ids = iter(ids)
        while chunk := list(islice(ids, _CHUNK)):
            found = {row[0]: Cluster._make(row) for row in self.rows("clusters", ids=chunk)}
            stored = (found[id] for id in chunk if id in found)
            yield from stored if self.as_of == MAX_TIME else filter(None, map(self._as_believed, stored))

    def _as_believed(self, cluster: Cluster) -> Cluster | None:
        from tkg.linking.consensus import consensus
        from tkg.linking.reports import read_reports

        reports = [
            r for r in read_reports(self.tx, [cluster.id])[cluster.id] if (r.published or MAX_TIME) <= self.as_of
        ]
        if all(report.is_update for report in reports):
            return None
        believed = consensus(reports)
        fields = {name: value for name, value in believed._asdict().items() if name in Cluster._fields}
        fields["report"] = believed.report.id
        return cluster._replace(**fields)

    def cluster_of(self, id: str) -> Cluster | None:
        """The cluster with this id, or that of the event with it."""
        return next(self.clusters([row[0] for row in self.rows("cluster_of", event=id)] or [id]), None)

    def sources(self, cluster: str, name: str = "sources") -> list[Source]:
        rows = self.rows(name, cluster=cluster, as_of=self.as_of)
        return [Source(*row[:10], version(*row[10:12]), row[12]) for row in rows]  # type: ignore[call-arg]

    def mention(self, id: str) -> Row:
        """One event as its own article has it."""
        found = self.rows("event", event=id)
        if not found or (found[0][6] or MAX_TIME) > self.as_of:
            raise self.not_found(messages.NO_EVENT.format(id=id))
        *told, published, title, url, publisher, fingerprint, model, type, status = found[0][:14]
        interval = Interval(told[4] or "", told[5] or MAX_TIME)
        reason = messages.UNDATED if interval == Interval() else messages.OWN_BOUNDS.format(date=shown(interval))
        state: Any = {"future": "planned", "ongoing": "ongoing", "unreal": "denied"}.get(status, "happened")
        return Row(
            *told, 0.8 * (interval != Interval()), reason, type, status, status == "future", published, title, url,
            summary=told[3], state=state, publisher=publisher, version=version(fingerprint, model),
            args=tuple(Argument(*row[:4]) for row in self.rows("arguments", event=id)),
        )  # type: ignore[call-arg, misc]  # fmt: skip

    def row(self, cluster: Cluster, report: str | None = None, **changes: Any) -> Row:
        """A cluster, told by one report: the one given, or else the query's publisher's, or else its best."""
        sources = self.sources(cluster.id) if cluster.articles > 1 else []
        own = [source.id for source in sources if source.publisher == self.query.publisher is not None]
        row = self.mention(report or (own[0] if own and cluster.report not in own else cluster.report))
        others = {source.document: source for source in reversed(sources) if source.document != row.document}
        planned = cluster.state == "planned"
        shared = {name: getattr(cluster, name) for name in Cluster._fields[3:12]}
        shared |= {"cluster": cluster.id, "story": cluster.story, "planned": planned}
        shared |= {"confidence": round(cluster.confidence, 3), "status": "future" if planned else row.status}
        return replace(row, sources=tuple(reversed(others.values()))[:MOST_SOURCES], **shared | changes)


def checked(text: str) -> str:
    if not (text := text.strip()):
        raise UsageError(messages.EMPTY)
    if len(text) > LONGEST_QUESTION and "#" not in text[-8:]:
        raise UsageError(messages.TOO_LONG.format(most=LONGEST_QUESTION))
    return text


def shown(interval: Interval) -> str:
    """`2025-03-28`, `2025-03-28 14:20` or `2025-03-01 ~ 2025-03-31`."""
    if interval.day and interval.earliest[:16] == interval.latest[:16]:
        return interval.earliest[:16].replace("T", " ")
    return interval.day or f"{interval.earliest[:10]} ~ {interval.latest[:10].strip(MAX_TIME)}".strip()
