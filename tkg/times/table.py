"""The reference table: the time of writing, and the times that the text has told of so far."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from tkg.times.periods import DAY, MONTHS, Period
from tkg.times.resolving import needed_unit
from tkg.zh.timex.meaning import Clock, DayPart, Expression, SamePeriod, Shift, Vague, container_of

_REMEMBERED = 40
_BACKGROUND = 45 * DAY
"""A time further than this from the time of writing is background, and not the news itself."""


@dataclass(frozen=True, slots=True)
class Place:
    sentence: int
    paragraph: int


@dataclass(frozen=True, slots=True)
class Entry:
    id: str
    period: Period
    place: Place
    aside: bool = False
    """Named for comparison, or as another zone's reading of a time: the story does not move there."""
    dateline: bool = False

    @property
    def vague(self) -> bool:
        return self.period.value.endswith("_REF") or not self.period.value


class ReferenceTable:
    def __init__(self, now: Entry | None) -> None:
        self.now = now
        """The global reference: the publication time, or the latest dateline that differs from it."""
        self.entries: deque[Entry] = deque(maxlen=_REMEMBERED)
        self.lead: Entry | None = None
        """The first day of the news itself, which is taken for that of the incident."""

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        told = not (entry.aside or entry.vague or entry.dateline or self.is_background(entry))
        if told and entry.period.fixes("day") and (self.lead is None or self._sharpens_lead(entry.period)):
            self.lead = entry

    def _sharpens_lead(self, period: Period) -> bool:
        assert self.lead is not None
        lead = self.lead.period
        return not lead.fixes("hour") and lead.start <= period.start < lead.end and period.fixes("hour")

    def is_background(self, entry: Entry) -> bool:
        if self.now is None:
            return False
        now = self.now.period.origin
        return now - entry.period.end > _BACKGROUND or entry.period.start - now > _BACKGROUND

    def nearest(self, expression: Expression) -> Entry | None:
        """The last time that is fine enough to count from, whatever its part in the story."""
        unit = needed_unit(expression.steps)
        return next((entry for entry in reversed(self.entries) if not entry.vague and entry.period.fixes(unit)), None)

    def local(self, expression: Expression, place: Place) -> Entry | None:
        """The time of the story at a place, as far as it serves an expression."""
        first = expression.steps[0]
        told = [entry for entry in reversed(self.entries) if not entry.aside]
        if isinstance(expression.steps[-1], SamePeriod) or (isinstance(first, Shift) and first.leaning == "either"):
            return self._reported_period(told, expression)
        if isinstance(first, Vague):
            return next((entry for entry in self._in_scope(told, expression, place) if not entry.vague), None)
        unit, hazy = needed_unit(expression.steps), None
        for entry in self._in_scope(told, expression, place):
            if not entry.vague and entry.period.fixes(unit):
                return entry
            if container_of(first) in (None, "day") and entry.period.value != "PRESENT_REF":
                if (
                    entry.place.sentence == place.sentence
                    and entry is told[0]
                    and not isinstance(first, Clock | DayPart)
                ):
                    hazy = entry
                    if self.is_background(entry):
                        break
                elif entry.vague and entry.place.paragraph == place.paragraph:
                    hazy = hazy or entry
        return hazy

    def _in_scope(self, told: list[Entry], expression: Expression, place: Place) -> Iterator[Entry]:
        """Background holds for its sentence. It holds longer only for words that point back, or if it has become the story."""
        first = expression.steps[0]
        points_back = container_of(first) is None
        returned = False
        for entry in told:
            returned = returned or entry.period.value == "PRESENT_REF"
            if self.lead is None or not self.is_background(entry) or entry.place.sentence == place.sentence:
                yield entry
            elif not returned and (
                entry.period.fixes("part") or (points_back and entry.place.paragraph == place.paragraph)
            ):
                yield entry

    @staticmethod
    def _reported_period(told: list[Entry], expression: Expression) -> Entry | None:
        """Figures are compared with the period that they cover, and not with the day of their release."""
        first = expression.steps[0]
        concrete = [entry for entry in told if not entry.vague]
        if isinstance(expression.steps[-1], SamePeriod):
            parts = (entry for entry in concrete if entry.period.unit in MONTHS and entry.period.fixes("half"))
            return next(parts, concrete[0] if concrete else None)
        assert isinstance(first, Shift)
        return next((entry for entry in concrete if entry.period.unit == first.unit), None)
