"""Gives each expression of a text its reference and its value, in the order of reading."""

from dataclasses import dataclass, replace
from datetime import date
from typing import TypeGuard, get_args

from tkg.errors import UsageError
from tkg.records import Reference, ReferenceMethod, Time
from tkg.times import undated
from tkg.times.classifier import ReferenceClassifier, shipped
from tkg.times.features import features_of, is_implicit
from tkg.times.meaning import (
    AnchoredLength,
    Clock,
    DayPart,
    Expression,
    Named,
    Pick,
    SamePeriod,
    Shift,
    Step,
    Steps,
    Vague,
    container_of,
)
from tkg.times.mentions import Mention, ParsedText
from tkg.times.periods import DAY, Period, period_at, publication_period
from tkg.times.reference_table import Entry, ReferenceTable
from tkg.times.resolver import Basis, Direction, needed_unit, resolve, resolve_loosely, same_period
from tkg.times.situations import situation, time_of_event
from tkg.times.timex import record, standalone
from tkg.times.vagueness import defuzzified
from tkg.zh.timex import context

_SCENE = 6
"""How many sentences after a time "then" may still mean it."""
_DAYS_LATE = 4
"""An article is published less than this many days after the day on which it was written, or it is a reprint."""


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
    if not isinstance(text, str):
        raise UsageError(f"text must be a string, not {type(text).__name__}")
    if reference not in get_args(ReferenceMethod):
        raise UsageError(f"reference must be one of {', '.join(get_args(ReferenceMethod))}, not {reference!r}")
    parsed, chooser = ParsedText(text), classifier or shipped()

    def times(now: Period | None) -> list[Time]:
        return [reading.time for reading in read_mentions(parsed, now, chooser, reference)]

    return undated.read(parsed, times) if published is None else times(publication_period(published))


@dataclass(frozen=True, slots=True)
class Reading:
    time: Time
    period: Period | None
    features: tuple[str, ...]
    """What the classifier was shown; empty where the grammar alone decides."""


def read_mentions(
    parsed: ParsedText, published: Period | None, classifier: ReferenceClassifier, method: ReferenceMethod = "dynamic"
) -> list[Reading]:
    reader = _Reader(parsed, ReferenceTable(published), classifier, method)
    if method == "dynamic":
        reader.adopt_dateline()
    return [reader.read(mention) for mention in parsed.mentions]


@dataclass(frozen=True)
class _Reader:
    parsed: ParsedText
    table: ReferenceTable
    classifier: ReferenceClassifier
    method: ReferenceMethod

    def adopt_dateline(self) -> None:
        """An article's only dateline also holds for the summary and the captions that stand before it."""
        datelines, now = [mention for mention in self.parsed.mentions if mention.dateline], self.table.now
        if now and len(datelines) == 1:
            day = resolve(datelines[0].expression.steps, Basis(now.period, "likely past"))
            if day and DAY <= now.period.origin - day.origin < _DAYS_LATE * DAY:
                self.table.now = Entry(day, datelines[0], dateline=True)

    def read(self, mention: Mention) -> Reading:
        expression = mention.expression
        features: tuple[str, ...] = ()
        if is_implicit(expression):
            name, antecedent = situation(self.parsed, self.table, mention)
            if self.method == "dynamic" and self._is_adrift(mention, antecedent):
                expression = replace(expression, steps=(Vague("PAST_REF", "then", "story"),))
                mention, antecedent = replace(mention, expression=expression), None
            features = features_of(expression, name)
            # The end of a range, a gloss and a repeated date inherit by grammar, whatever the classifier has learnt.
            local = name in ("range", "far gloss", "repeated") or self.classifier.is_local(features)
            reference, anchor = self._choose(antecedent, local)
            if mention.dateline:
                anchor = self.table.published
            period = self._period(mention, anchor)
        else:
            reference, anchor, period = self._unclassified(mention)
        time = record(mention.id, self.parsed.original, expression, reference, period, anchor.id if anchor else None)
        if period and time.value and time.value.endswith("_REF"):
            period = replace(period, value=time.value)
        first = expression.steps[0]
        if period and not (isinstance(first, AnchoredLength) and first.side != "opening"):
            self._enter(mention, period)
        return Reading(time, period, features)

    def _choose(self, antecedent: Entry | None, local: bool) -> tuple[Reference, Entry | None]:
        if self.method == "nearest" and (nearest := self.table.nearest()):
            return "local", nearest
        if self.method == "dynamic" and local:
            return "local", antecedent or self.table.now
        return "global", self.table.now

    def _unclassified(self, mention: Mention) -> tuple[Reference, Entry | None, Period | None]:
        expression, table = mention.expression, self.table
        first = expression.steps[0]
        if not expression.specific:
            return "none", None, None
        if expression.event is not None:
            anchor = (
                time_of_event(self.parsed, table, mention) if self.method == "dynamic" else self._choose(None, False)[1]
            )
            period = self._period(mention, anchor)
            if anchor and period and self._is_too_late(mention, anchor, period):
                period = self._outcome(mention, anchor)
            return "event", anchor, period
        if isinstance(expression.steps[-1], AnchoredLength) and not isinstance(first, Named):
            local = table.local(mention) if isinstance(first, AnchoredLength) and first.side == "opening" else None
            anchor = local if local and local.period.unit == "year" and local.in_sentence_of(mention) else table.now
            return "none", anchor, self._period(mention, anchor)
        reference, period = standalone(expression.steps)
        return reference, None, period

    def _is_too_late(self, mention: Mention, anchor: Entry, period: Period) -> bool:
        """What is told as past cannot follow the report: the time at hand was the outcome's, and not the event's."""
        overshoots = self.table.is_ahead(period) and not self.table.is_ahead(anchor.period)
        return overshoots and not context.is_future(self.parsed.tense(mention))

    def _outcome(self, mention: Mention, anchor: Entry) -> Period | None:
        """The time at hand, in the expression's own unit."""
        unit = needed_unit(mention.expression.steps)
        return resolve((Shift(unit, 0),), Basis(anchor.period))

    def _period(self, mention: Mention, anchor: Entry | None) -> Period | None:
        steps, now = mention.expression.steps, self.table.now
        first = steps[0]
        if isinstance(steps[-1], SamePeriod):
            return self._same_period(steps, anchor)
        if anchor is None:
            return None
        if isinstance(first, Vague):
            return self._vague(mention, first, anchor)
        end = self.parsed.tied_to(mention, "range")
        until = end.steps if end and container_of(end.steps[0]) else None
        basis = Basis(anchor.period, self._direction(mention, anchor), until, now.period if now else None)
        if anchor.vague or not anchor.period.fixes(needed_unit(steps)):
            return resolve_loosely(steps, basis, anchor.period.value if anchor.vague else "")
        return self._as_glossed(mention, resolve(steps, basis))

    def _vague(self, mention: Mention, vague: Vague, anchor: Entry) -> Period | None:
        now = self.table.now
        if (
            vague.reach == "then"
            and now
            and anchor.sentences_before(mention) > _SCENE
            and not self.table.is_ahead(anchor.period)
        ):
            anchor = now
        if vague.reach == "then" and anchor is now:
            vague = replace(vague, reach="before" if vague.value == "PAST_REF" else "ahead")
        if vague.reach == "before" and now and anchor.period.end > now.period.end:
            anchor = now
        if vague.reach == "then" and self._is_recalled(mention, anchor):
            return period_at(anchor.period.origin, "day") if anchor.period.fixes("part") else anchor.period
        period = defuzzified(vague, anchor.period, mention.scene)
        said = self.table.last_statement()
        if period and said and said.in_sentence_of(mention) and vague.reach in ("now", "soon", "ahead"):
            # In 官员29日说，目前… the present is the speaker's.
            return period.within(min(period.start, said.period.start), period.end)
        return period

    def _is_recalled(self, mention: Mention, anchor: Entry) -> bool:
        """Whether "then" points to a date just named that is no hour of the news itself, and so takes its value."""
        period, now = anchor.period, self.table.now
        if now is None or anchor.vague or not period.value[:1].isdigit():
            return False
        if self.table.is_ahead(period):
            return anchor.sentences_before(mention) <= 4
        age = now.period.origin - period.end
        apart = not period.fixes("day") or age >= (7 if period.fixes("part") else 1) * DAY
        return apart and anchor.sentences_before(mention) <= 3

    def _is_adrift(self, mention: Mention, antecedent: Entry | None) -> bool:
        """Whether a word that may be vague has no time near enough to point to."""
        if not context.may_be_vague(mention.expression):
            return False
        if antecedent is None or antecedent.sentences_before(mention) > 3:
            return True
        this_year = self.table.now and antecedent.period.origin.year == self.table.now.period.origin.year
        return bool(this_year) and mention.expression.steps == (Shift("year", 0, "story"),)

    def _same_period(self, steps: Steps, anchor: Entry | None) -> Period | None:
        """去年同期 is a year before the period spoken of; 今年同期 and 2019年同期 name their year outright."""
        year = standalone(steps[:-1])[1]
        base = self.table.now if steps[0] == Shift("year", 0) else anchor
        if year is None and base:
            year = resolve(steps[:-1], Basis(base.period))
        return same_period(year, anchor.period) if year and anchor else year

    def _bracketed_gloss(self, mention: Mention) -> Expression | None:
        gloss = self.parsed.tied_to(mention, "gloss")
        return gloss if gloss and context.is_bracketed(self.parsed.text, gloss) else None

    def _as_glossed(self, mention: Mention, period: Period | None) -> Period | None:
        """In 今天（6月29日） and 周五（2月23日）, the date in brackets decides the day."""
        steps, gloss = mention.expression.steps, self._bracketed_gloss(mention)
        if not (period and gloss and self.method == "dynamic" and period.fixes("day")):
            return period
        day_steps = tuple(step for step in steps if not isinstance(step, DayPart | Clock))
        weekday = day_steps[-1].index if day_steps and _is_weekday(day_steps[-1]) else None
        if not (weekday or (len(day_steps) == 1 and isinstance(day_steps[0], Shift))) or _is_weekday(gloss.steps[0]):
            return period
        references = [period, *([self.table.now.period] if weekday and self.table.now else [])]
        days = [resolve(gloss.steps, Basis(reference, "nearest")) for reference in references]
        for day in days:
            if day and day.unit == "day" and weekday in (None, day.origin.isoweekday()):
                return resolve((Shift("day", 0), *steps[len(day_steps) :]), Basis(day))
        return period

    def _direction(self, mention: Mention, anchor: Entry) -> Direction:
        container = container_of(mention.expression.steps[0])
        if container is None:
            return "none"
        if mention.tie == "gloss" and (
            container != "day" or context.is_bracketed(self.parsed.text, mention.expression)
        ):
            return "nearest"
        if anchor is self.table.now or anchor.mention is None:
            return self.parsed.tense(mention)
        if mention.tie == "range" and anchor is self.table.entries[-1]:
            return "range"
        other_zone = context.zone(mention.expression) not in (None, context.zone(anchor.mention.expression))
        return "nearest" if other_zone and context.zone(anchor.mention.expression) else "onward"

    def _enter(self, mention: Mention, period: Period) -> None:
        expression, table, text = mention.expression, self.table, self.parsed.text
        previous = table.entries[-1] if table.entries and mention.tie else None
        if previous and mention.tie == "range" and period.unit == "month" and _is_january(previous):
            # 1—6月 is one period for 同期 to move.
            period = replace(period, value=f"P{period.origin.month}M", start=period.origin.replace(month=1))
        restates = (
            previous
            and previous.period.fixes(period.unit)
            and not previous.vague
            and context.is_bracketed(text, expression)
        )
        first = expression.steps[0]
        looks_back = isinstance(first, Shift) and first.count < 0 and first.leaning == "story" and first.unit != "day"
        aside = bool(restates) or looks_back or context.is_aside(text, expression)
        entry = Entry(period, mention, aside, mention.dateline, context.dates_a_statement(text, expression))
        table.add(entry)
        today = self._day_of_writing(mention, period)
        if (
            today
            and self.method == "dynamic"
            and not (table.now and table.now.period.origin.date() == today.origin.date())
        ):
            table.now = Entry(today, mention, dateline=True)

    def _day_of_writing(self, mention: Mention, period: Period) -> Period | None:
        """What a dateline says of the article's own day, or a word such as "today" that has its date beside it."""
        if mention.dateline:
            return period
        first, *rest = mention.expression.steps
        if not (isinstance(first, Shift) and first.unit == "day" and first.leaning == "now") or mention.quoted_from:
            return None
        numbered = any(isinstance(step, Pick) for step in rest) or self._bracketed_gloss(mention)
        plain = not any(isinstance(step, Clock) for step in rest) and period.fixes("day")
        return period_at(period.origin - first.count * DAY, "day") if numbered and plain else None


def _is_january(entry: Entry) -> bool:
    return entry.mention is not None and entry.mention.expression.steps[-1] == Pick("month", 1, "year")


def _is_weekday(step: Step) -> TypeGuard[Pick]:
    return isinstance(step, Pick) and step.of == "week" and step.unit == "day"
