"""A document on its way through a run."""

from dataclasses import dataclass
from typing import Literal

from tkg.records import Analysis, Document
from tkg.sources import Arrival

Subject = Document | Analysis
"""A document to analyse, or an analysis to resolve."""

Outcome = Literal["new", "revised", "unchanged"]


@dataclass(frozen=True, slots=True)
class Job:
    subject: Subject
    place: str
    """Where it came from, such as a file and a line."""
    outcome: Outcome = "revised"
    """How the document is counted once it is stored."""
    from_graph: bool = False
    """Its result must not bring back a document that was revised or deleted meanwhile."""
    must_be_new: bool = False
    """Its result must not replace a document that another process has stored under the same id meanwhile."""
    arrival: Arrival | None = None
    """The item that it was made from, if it came from a source."""

    @property
    def document(self) -> Document:
        return self.subject.document if isinstance(self.subject, Analysis) else self.subject
