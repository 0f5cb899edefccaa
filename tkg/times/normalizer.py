"""Gives each expression of a text its reference and its value, in the order of reading."""

import re
from bisect import bisect_right
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import get_args

from tkg.errors import UsageError
from tkg.records import PUBLISHED, Reference, ReferenceMethod, Time
from tkg.times import undated
from tkg.times.classifier import ReferenceClassifier, shipped
from tkg.times.features import features_of, is_implicit
from tkg.times.periods import DAY, Period, period_at, publication_period
from tkg.times.readings import record, standalone
from tkg.times.resolving import Basis, Direction, needed_unit, resolve, resolve_loosely, same_period
from tkg.times.table import Entry, Place, ReferenceTable
from tkg.times.vagueness import defuzzified, scene_granularities
from tkg.zh.script import fold
from tkg.zh.sentences import Sentences
from tkg.zh.timex import context
from tkg.zh.timex.meaning import (
    Expression,
    Named,
    Nth,
    Offset,
    Pick,
    SamePeriod,
    Shift,
    Stretch,
    Vague,
    container_of,
)
from tkg.zh.timex.parser import PATCHES, Patch, parse

_PARAGRAPH_BREAK = re.compile(r"\S[^\S\n]{0,8}\n")
_FRESH = 10 * DAY
"""A date this near the publication is the news itself, whatever background came before it."""
_EVENT_REACH = 2000


def find_times(
    text: str,
    published: str | date | None = None,
    *,
    reference: ReferenceMethod = "dynamic",
    classifier: ReferenceClassifier | None = None,
) -> list[Time]:
    """The time expressions of a text, in order.

    Without `published`, a time that counts from it has no value. `reference` may name one of two baselines: `static`
    counts every time from the publication, and `nearest` from the time before it.
    """
    if reference not in get_args(ReferenceMethod):
        raise UsageError(f"reference must be one of {', '.join(get_args(ReferenceMethod))}, not {reference!r}")
    now = None if published is None else publication_period(published)
    normalizer = Normalizer(text, reference, classifier or shipped())
    if now is None:
        return undated.read(normalizer.text, normalizer.expressions, normalizer.times)
    return normalizer.times(now)


@dataclass(frozen=True, slots=True)
class Reading:
    time: Time
    period: Period | None
    features: tuple[str, ...]
    """What the classifier was shown; empty where the grammar alone decides."""


class Normalizer:
    """One text, parsed once."""

    def __init__(
        self, text: str, method: ReferenceMethod, classifier: ReferenceClassifier, patches: frozenset[Patch] = PATCHES
    ) -> None:
        self.original, self.text = text, fold(text)
        self.method, self.classifier = method, classifier
        self.expressions = parse(self.text, patches)
        self.sentences = Sentences(self.text if self.expressions else "")
        breaks = [match.end() for match in _PARAGRAPH_BREAK.finditer(self.text)]
        self.places = [Place(self.sentences.index(e.start), bisect_right(breaks, e.start)) for e in self.expressions]
        self.scenes = scene_granularities(self.expressions, [place.paragraph for place in self.places])
        self.ties = [
            None,
            *map(lambda a, b: context.tie(self.text, a, b), self.expressions, self.expressions[1:]),
            None,
        ]
        self.quotations = context.quotations(self.text) if "quotes" in patches else []

    def times(self, now: Period | None) -> list[Time]:
        return [reading.time for reading in self.readings(now)]

    def readings(self, now: Period | None) -> list[Reading]:
        table = ReferenceTable(now and Entry(PUBLISHED, now, Place(-1, -1)))
        return [self._read(index, table) for index in range(len(self.expressions))]

    def _read(self, index: int, table: ReferenceTable) -> Reading:
        expression, name = self.expressions[index], f"t{index + 1}"
        first = expression.steps[0]
        features: tuple[str, ...] = ()
        reference: Reference
        if not is_implicit(expression):
            reference, anchor, period = self._unclassified(index, table)
        else:
            situation, antecedent = self._situation(index, table)
            features = features_of(expression, situation)
            reference, anchor = self._choose(index, table, features, antecedent)
            period = self._period(index, table, anchor)
        if period and not (isinstance(first, Stretch) and first.side != "opening"):
            self._enter(index, table, name, period)
        return Reading(
            record(name, self.original, expression, reference, period, anchor and anchor.id), period, features
        )

    def _unclassified(self, index: int, table: ReferenceTable) -> tuple[Reference, Entry | None, Period | None]:
        expression = self.expressions[index]
        first = expression.steps[0]
        if not expression.specific:
            return "none", None, None
        if expression.event is not None:
            anchor = self._time_of_event(index, table)
            return "event", anchor, self._period(index, table, anchor)
        if isinstance(first, Stretch):
            anchor = table.now
            if first.side == "opening" and self.method == "dynamic":
                local = table.local(expression, self.places[index])
                anchor = local if local and local.period.unit == "year" else anchor
            return "none", anchor, self._period(index, table, anchor)
        if isinstance(expression.steps[-1], Stretch) and not isinstance(first, Named):
            return "none", table.now, self._period(index, table, table.now)
        reference, period = standalone(expression.steps)
        return reference, None, period

    def _choose(
        self, index: int, table: ReferenceTable, features: tuple[str, ...], antecedent: Entry | None
    ) -> tuple[Reference, Entry | None]:
        if self.method == "static":
            return "global", table.now
        if self.method == "nearest":
            nearest = table.nearest(self.expressions[index])
            return ("local", nearest) if nearest else ("global", table.now)
        if self.classifier.is_local(features):
            return "local", antecedent or table.now
        return "global", table.now

    def _situation(self, index: int, table: ReferenceTable) -> tuple[str, Entry | None]:
        """How an expression stands to what came before, and the time that it would count from if it is local."""
        expression, place, tie = self.expressions[index], self.places[index], self.ties[index]
        first = expression.steps[0]
        previous = table.entries[-1] if table.entries and table.entries[-1].id == f"t{index}" else None
        if isinstance(first, Shift) and first.leaning == "now" and not isinstance(expression.steps[-1], SamePeriod):
            if speech := self._time_of_speech(index, table):
                return "quoted", speech
            return "after dateline" if table.now and table.now.dateline and first.unit == "day" else "plain", None
        if (
            tie
            and previous
            and not previous.vague
            and container_of(first)
            and previous.period.fixes(needed_unit(expression.steps))
        ):
            far = (
                table.now is None
                or table.is_background(previous)
                or previous.period.start - table.now.period.end > _FRESH
            )
            return ("far gloss" if tie == "gloss" and far else tie), previous
        antecedent = table.local(expression, place)
        if antecedent is None:
            return "first", None
        if context.is_compared(self.text, expression):
            return "compared", antecedent
        near = "sentence" if antecedent.place.sentence == place.sentence else "text"
        if container_of(first) not in (None, "day"):
            return ("flashback" if self._goes_on_in_background(index, table, antecedent) else "plain"), antecedent
        if isinstance(first, Offset):
            planned = context.tense(self.text, expression.start, expression.end) == "future"
            return ("ago" if first.sign < 0 else "planned" if planned else "later"), antecedent
        return near, antecedent

    def _goes_on_in_background(self, index: int, table: ReferenceTable, antecedent: Entry) -> bool:
        """Whether a date with no year or month continues a story from another time."""
        if table.now is None:
            return True
        if not table.is_background(antecedent):
            return False
        expression = self.expressions[index]
        if (
            context.tense(self.text, expression.start, expression.end) == "future"
            and antecedent.period.end < table.now.period.start
        ):
            return False
        onward = resolve(expression.steps, Basis(antecedent.period, "onward"))
        current = resolve(expression.steps, Basis(table.now.period, "nearest"))
        if onward is None or current is None:
            return False
        if antecedent.period.fixes(onward.unit) and abs(onward.origin - antecedent.period.origin) <= _FRESH:
            return True
        same_sentence = antecedent.place.sentence == self.places[index].sentence
        now = table.now.period.origin
        if container_of(expression.steps[0]) != "year":
            return same_sentence and abs(current.origin - now) > 2 * DAY
        return not (current.start - now < _FRESH and now - current.end < _FRESH) and (
            same_sentence or antecedent.period.fixes("month")
        )

    def _time_of_speech(self, index: int, table: ReferenceTable) -> Entry | None:
        """The day on which a quotation was said, where the sentence that introduces it gives another than today."""
        start = self.expressions[index].start
        position = bisect_right(self.quotations, (start, start)) - 1
        if position < 0 or self.quotations[position][1] <= start:
            return None
        opening = self.quotations[position][0]
        sentence = self.sentences.index(opening)
        for entry in reversed(table.entries):
            if self.expressions[int(entry.id[1:]) - 1].end <= opening:
                dated = entry.place.sentence == sentence and not entry.vague and not entry.aside
                dated = dated and entry.period.fixes(needed_unit(self.expressions[index].steps))
                return entry if dated and (table.now is None or table.now.period.start > entry.period.end) else None
        return None

    def _time_of_event(self, index: int, table: ReferenceTable) -> Entry | None:
        """The time told with the event's name. `anchor_on_events` betters this once the events are known."""
        expression, place = self.expressions[index], self.places[index]
        if self.method != "dynamic":
            return table.nearest(expression) or table.now if self.method == "nearest" else table.now
        if expression.event == context.INCIDENT and table.lead:
            return table.lead
        name = expression.event or ""
        mention = self.text.find(name, max(expression.start - _EVENT_REACH, 0), expression.start) if name else -1
        if mention >= 0:
            sentence, unit = self.sentences.index(mention), needed_unit(expression.steps)
            told = [e for e in table.entries if e.place.sentence == sentence and not (e.vague or e.aside or e.dateline)]
            if fine := [entry for entry in told if entry.period.fixes(unit)]:
                return fine[-1] if sentence == place.sentence else fine[0]
        local = table.local(expression, place)
        return local or (table.now if isinstance(expression.steps[0], Shift) and not name else None)

    def _period(self, index: int, table: ReferenceTable, anchor: Entry | None) -> Period | None:
        expression = self.expressions[index]
        steps, first = expression.steps, expression.steps[0]
        if isinstance(steps[-1], SamePeriod):
            year = (
                standalone(steps[:-1])[1]
                if isinstance(first, Named)
                else anchor and resolve(steps[:-1], Basis(anchor.period))
            )
            return year and (same_period(year, anchor.period) if anchor else year)
        if anchor is None:
            return None
        if isinstance(first, Vague):
            reach = (
                first.reach
                if first.reach != "then" or anchor is not table.now
                else "before"
                if first.value == "PAST_REF"
                else "ahead"
            )
            return defuzzified(replace(first, reach=reach), anchor.period, self.scenes[index])
        until = self.expressions[index + 1].steps if self.ties[index + 1] == "range" else None
        if until and container_of(until[0]) is None:
            until = None
        basis = Basis(anchor.period, self._direction(index, table, anchor), until, table.now and table.now.period)
        if anchor.vague or not anchor.period.fixes(needed_unit(steps)):
            return resolve_loosely(steps, basis, anchor.period.value if anchor.vague else "")
        if isinstance(first, Offset | Nth) and expression.event is None and not anchor.period.fixes("day"):
            return resolve(steps, replace(basis, direction="onward"))
        return resolve(steps, basis)

    def _direction(self, index: int, table: ReferenceTable, anchor: Entry) -> Direction:
        expression, tie = self.expressions[index], self.ties[index]
        if container_of(expression.steps[0]) is None:
            return "none"
        if anchor is not table.now:
            return "range" if tie == "range" and anchor.id == f"t{index}" else "nearest" if tie == "gloss" else "onward"
        if context.opens_a_year(expression) or context.is_dateline(self.text, expression):
            return "past"
        if tie == "gloss":
            return "nearest"
        last = index + 1 if self.ties[index + 1] in ("range", "list") else index
        return context.tense(self.text, expression.start, self.expressions[last].end)

    def _enter(self, index: int, table: ReferenceTable, name: str, period: Period) -> None:
        expression = self.expressions[index]
        dateline = context.is_dateline(self.text, expression)
        aside = context.is_aside(self.text, expression) or (
            bool(expression.modifier) and context.is_bracketed(self.text, expression)
        )
        opener = self.expressions[index - 1] if self.ties[index] == "range" else None
        if opener and period.unit == "month" and opener.steps[-1] == Pick("month", 1, "year"):
            # 1—6月 is one period for 同期 to move.
            period = replace(period, value=f"P{period.origin.month}M", start=period_at(period.origin, "year").start)
        entry = Entry(name, period, self.places[index], aside, dateline)
        table.add(entry)
        if (
            dateline
            and self.method == "dynamic"
            and not (table.now and _same_day(table.now.period.origin, period.origin))
        ):
            table.now = entry


def _same_day(one: datetime, other: datetime) -> bool:
    return one.date() == other.date()
