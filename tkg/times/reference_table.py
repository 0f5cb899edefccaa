"""The reference table: the time of writing, and the times that the text has told of so far."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from tkg.records import PUBLISHED
from tkg.times.meaning import Clock, DayPart, SamePeriod, Shift, Vague, container_of
from tkg.times.mentions import Mention
from tkg.times.periods import DAY, MONTHS, Period
from tkg.times.resolver import needed_unit

NEARBY = 3
"""How many sentences back a word such as "then" may point."""
_REMEMBERED = 40
_BACKGROUND = 45 * DAY
"""A time further than this from the time of writing is background, and not the news itself."""


@dataclass(frozen=True, slots=True)
class Entry:
    period: Period
    mention: Mention | None = None
    """None for the publication time."""
    aside: bool = False
    """Named for comparison, or as another way to say a time: the story does not move there."""
    dateline: bool = False
    statement: bool = False
    """Whether it is the time at which something was said."""

    @property
    def id(self) -> str:
        return self.mention.id if self.mention else PUBLISHED

    @property
    def vague(self) -> bool:
        return self.period.value.endswith("_REF") or not self.period.value

    def in_sentence_of(self, mention: Mention) -> bool:
        return self.mention is not None and self.mention.sentence == mention.sentence

    def sentences_before(self, mention: Mention) -> float:
        return mention.sentence - self.mention.sentence if self.mention else math.inf

    def in_paragraph_of(self, mention: Mention) -> bool:
        return self.mention is not None and self.mention.paragraph == mention.paragraph


class ReferenceTable:
    def __init__(self, published: Period | None) -> None:
        self.published = Entry(published) if published else None
        self.now = self.published
        """The global reference: the publication time, or the day of writing where the text gives another."""
        self.entries: deque[Entry] = deque(maxlen=_REMEMBERED)
        self.lead: Entry | None = None
        """The first recent day that the text names. It is taken for the day of the incident that the text reports."""

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        if entry.aside or entry.vague or entry.dateline or self.is_background(entry) or not entry.period.fixes("day"):
            return
        lead = self.lead.period if self.lead else None
        if lead is None or (
            not lead.fixes("hour") and entry.period.fixes("hour") and lead.start <= entry.period.start < lead.end
        ):
            self.lead = entry

    def is_background(self, entry: Entry) -> bool:
        if self.now is None:
            return False
        now = self.now.period.origin
        return now - entry.period.end > _BACKGROUND or entry.period.start - now > _BACKGROUND

    def is_ahead(self, period: Period) -> bool:
        return self.now is not None and period.start.date() > self.now.period.origin.date()

    def nearest(self) -> Entry | None:
        """The time named last, whatever its part in the story."""
        return next((entry for entry in reversed(self.entries) if not entry.vague), None)

    def last_statement(self) -> Entry | None:
        said = (entry for entry in reversed(self.entries) if entry.statement and not (entry.vague or entry.aside))
        return next((entry for entry in said if entry.period.fixes("day") and not self.is_background(entry)), None)

    def local(self, mention: Mention) -> Entry | None:
        """The time of the story at a mention, among those fine enough to count from."""
        steps = mention.expression.steps
        first = steps[0]
        told = [entry for entry in reversed(self.entries) if not entry.aside]
        concrete = [entry for entry in told if not entry.vague]
        if isinstance(steps[-1], SamePeriod):
            # Figures are compared with the period that they cover, and not with the day of their release.
            covered = (entry for entry in concrete if entry.period.unit in MONTHS and entry.period.fixes("half"))
            return next(covered, concrete[0] if concrete else None)
        if isinstance(first, Shift) and first.leaning == "either":
            return next((entry for entry in concrete if entry.period.unit == first.unit), None)
        if isinstance(first, Vague) and first.value == "FUTURE_REF":
            return next((entry for entry in concrete[:3] if self.is_ahead(entry.period)), None)
        if isinstance(first, Vague) and first.reach == "then":
            past = (entry for entry in concrete if not self._is_present(entry) or entry.in_sentence_of(mention))
            if (
                (entry := next(past, None))
                and entry.sentences_before(mention) <= NEARBY
                and not self.is_ahead(entry.period)
            ):
                return entry
        if isinstance(first, Vague):
            return next((entry for entry in self._in_scope(told, mention) if not entry.vague), None)
        unit, hazy = needed_unit(steps), None
        for entry in self._in_scope(told, mention):
            if not entry.vague and entry.period.fixes(unit):
                return entry
            if container_of(first) not in (None, "day") or entry.period.value == "PRESENT_REF":
                continue
            if entry is told[0] and entry.in_sentence_of(mention) and not isinstance(first, Clock | DayPart):
                # In 2008年5月出海，次日失联 the day is unknown, whatever day the rest of the text tells of.
                if self.is_background(entry) or entry.vague:
                    return entry
                hazy = entry
            elif entry.vague and entry.in_paragraph_of(mention):
                hazy = hazy or entry
        return hazy

    def _in_scope(self, told: list[Entry], mention: Mention) -> Iterator[Entry]:
        """The entries that a mention may count from, the latest first.

        Any time of its own sentence is in scope. Earlier plans are not. Earlier background is only while it is told
        hour by hour, or within its paragraph for all but times of day.
        """
        of_day = container_of(mention.expression.steps[0]) == "day"
        returned = False
        for entry in told:
            ongoing = not returned and (entry.period.fixes("part") or (entry.in_paragraph_of(mention) and not of_day))
            if (
                self.lead is None
                or entry.in_sentence_of(mention)
                or (entry is told[0] and self._resumes(mention, entry))
            ):
                yield entry
            elif self._is_detour(entry, mention):
                continue
            elif ongoing or not self.is_background(entry):
                yield entry
            elif entry.period.fixes("month"):
                returned = True
            returned = returned or entry.period.value == "PRESENT_REF"

    def _is_present(self, entry: Entry) -> bool:
        """Whether the entry is today or this year, which "then" does not mean."""
        period = entry.period
        return self.now is not None and not period.fixes("part") and period.start <= self.now.period.origin < period.end

    def _resumes(self, mention: Mention, entry: Entry) -> bool:
        """Whether a word such as "that day" takes up the past time of the sentence just before it."""
        first = mention.expression.steps[0]
        anaphoric = isinstance(first, Shift | Vague) and first.leaning == "story"
        return anaphoric and entry.sentences_before(mention) <= 1 and not self.is_ahead(entry.period)

    def _is_detour(self, entry: Entry, mention: Mention) -> bool:
        """Whether an entry is "the day before", or a plan in an earlier paragraph. Neither moves the story's time."""
        assert entry.mention is not None and self.lead is not None
        if entry.mention.expression.steps == (Shift("day", -1, "story"),):
            return True
        return (
            self.is_ahead(entry.period) and not self.is_ahead(self.lead.period) and not entry.in_paragraph_of(mention)
        )
