"""A report is what one article says of one happening."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from tkg.graph import Transaction
from tkg.records import EventType
from tkg.times.interval import Interval

Stance = Literal["happened", "ongoing", "planned", "postponed", "cancelled", "denied"]
Dating = Literal["corrected", "stated", "carried", "inferred"]
"""Where a report's date comes from: a user, its own sentence, another sentence, or the order of the events."""

NEWS_PROMINENCE = 0.45
"""A report at least this prominent tells its event as the article's news."""


class Report(NamedTuple):
    id: str
    """The event's id. A sentence that only postpones, cancels or denies has the id of its document."""
    document: str
    published: str | None
    in_title: bool
    type: EventType
    trigger: str
    sentence: str
    earliest: str | None
    latest: str | None
    stance: Stance
    dating: Dating
    prominence: float
    """From 0 to 1: how much its article is about it."""
    line_start: int
    line_end: int
    voice: str = ""
    """The first article with this text. Its reprints count as one voice."""
    story: str = ""
    """The story of the article, or of its brief."""

    @property
    def line(self) -> str:
        """The part of the sentence that says who did what."""
        return self.sentence[self.line_start : self.line_end]

    @property
    def interval(self) -> Interval:
        return Interval.of(self)

    @property
    def is_update(self) -> bool:
        return self.id == self.document

    @property
    def claim(self) -> tuple[object, ...]:
        """The fields that its edge holds. The others are its event's."""
        return tuple(self)[self._fields.index("earliest") :]


def read_reports(tx: Transaction, clusters: Iterable[str]) -> dict[str, list[Report]]:
    """The reports of each cluster, with the sentences that postpone, cancel or deny it."""
    reports: dict[str, list[Report]] = {cluster: [] for cluster in clusters}
    for query in ("linking/reports", "linking/updates"):
        for cluster, *fields in tx.each(query, list(reports)):
            report = Report._make(fields)
            reports[cluster].append(report._replace(prominence=round(report.prominence, 3)))
    return reports
