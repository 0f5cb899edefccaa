"""What every event model gives for a document."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from tkg.pairs import Candidates
from tkg.records import Document, Event, Time

LONGEST_HEADLINE = 200
"""A model reads no more characters of a title than this."""


class Extraction(NamedTuple):
    events: Sequence[Event]
    candidates: Candidates
    """The probabilities of each pair of events in `tkg.window`."""
    title_events: Sequence[Event] = ()
    """The headline's events, with such links into the text as the model finds. `headlines` completes the links."""


class Reader(Protocol):
    def read(self, document: Document, times: Sequence[Time]) -> Extraction:
        """Find the document's events, or describe those of its given triggers."""
