"""What became of each document of a run."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field

from tkg.ingestion.inputs import as_record
from tkg.ingestion.jobs import Job, Outcome
from tkg.records import Document
from tkg.sources import Reject

NAMED_IN_WARNINGS = 5
"""Items with the same fault that get a warning each; the rest are only counted."""

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Counts:
    new: int = 0
    revised: int = 0
    """Stored before, and now rewritten."""
    unchanged: int = 0
    failed: int = 0
    stopped: bool = False
    """Whether the run ended on request."""
    dormant: list[str] = field(default_factory=list)
    """The ids of the corrections whose words a revision removed."""
    stored_as: dict[str, str] = field(default_factory=dict, compare=False)
    """The ids of the items given directly that are stored under another id than their own, by place: `item 3`."""

    def __str__(self) -> str:
        return f"{self.new} new, {self.revised} revised, {self.unchanged} unchanged, {self.failed} failed"

    @property
    def total(self) -> int:
        return self.new + self.revised + self.unchanged + self.failed


OnReject = Callable[[Reject], None]
OnProgress = Callable[[int, int | None], None]
"""Takes the number of documents dealt with, and how many there are if that is known."""


@dataclass(slots=True)
class RunStats:
    on_reject: OnReject | None = None
    on_progress: OnProgress | None = None
    expected: int | None = None
    counts: Counts = field(default_factory=Counts)
    undated: int = 0
    finished: list[Job] | None = None
    """Where the jobs that the writer is done with are collected, if anything asks for them."""
    clashes: list[Job] = field(default_factory=list)

    def count(self, outcome: Outcome) -> None:
        setattr(self.counts, outcome, getattr(self.counts, outcome) + 1)

    def settle(self, job: Job, outcome: Outcome) -> None:
        """Count a job whose batch is committed."""
        self.count(outcome)
        if self.finished is not None:
            self.finished.append(job)

    def clash(self, job: Job) -> None:
        """Hand back a new document whose id another process has taken meanwhile."""
        self.clashes.append(job)

    def reject(self, reject: Reject) -> None:
        self.counts.failed += 1
        if self.on_reject:
            self.on_reject(reject)
        else:
            log.error("%s", reject)

    def fail(self, job: Job, reason: str) -> None:
        self.reject(Reject(job.place, None, reason, as_record(job.document)))
        if self.finished is not None:
            self.finished.append(job)

    def show_progress(self, unwritten: int = 0) -> None:
        if self.on_progress:
            self.on_progress(self.counts.total + unwritten, self.expected)

    def check_date(self, document: Document) -> None:
        if document.published is None:
            self.undated += 1
            if self.undated <= NAMED_IN_WARNINGS:
                log.warning(
                    "%s has no publication date, so its relative times stay unresolved (see --published)", document.id
                )

    def sum_up_dates(self) -> None:
        if self.undated > NAMED_IN_WARNINGS:
            log.warning("%d more documents have no publication date", self.undated - NAMED_IN_WARNINGS)
        self.undated = 0
