"""Gives each expression of a text its reference and its value, in the order of reading."""

from dataclasses import dataclass, replace
from datetime import date
from typing import get_args

from tkg.errors import UsageError
from tkg.records import Reference, ReferenceMethod, Time
from tkg.times import undated
from tkg.times.classifier import ReferenceClassifier, shipped
from tkg.times.features import features_of, is_implicit
from tkg.times.meaning import Named, Pick, SamePeriod, Shift, Steps, Stretch, Vague, container_of
from tkg.times.periods import DAY, Period, publication_period
from tkg.times.readings import record, standalone
from tkg.times.resolving import Basis, Direction, needed_unit, resolve, resolve_loosely, same_period
from tkg.times.situations import situation, time_of_event
from tkg.times.story import Mention, Story
from tkg.times.table import Entry, ReferenceTable
from tkg.times.vagueness import defuzzified
from tkg.zh.timex import context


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
    story, chooser = Story(text), classifier or shipped()

    def times(now: Period | None) -> list[Time]:
        return [reading.time for reading in read_story(story, now, chooser, reference)]

    return undated.read(story, times) if published is None else times(publication_period(published))


@dataclass(frozen=True, slots=True)
class Reading:
    time: Time
    period: Period | None
    features: tuple[str, ...]
    """What the classifier was shown; empty where the grammar alone decides."""


def read_story(
    story: Story, published: Period | None, classifier: ReferenceClassifier, method: ReferenceMethod = "dynamic"
) -> list[Reading]:
    reader = _Reader(story, ReferenceTable(published), classifier, method)
    return [reader.read(mention) for mention in story.mentions]


@dataclass(frozen=True)
class _Reader:
    story: Story
    table: ReferenceTable
    classifier: ReferenceClassifier
    method: ReferenceMethod

    def read(self, mention: Mention) -> Reading:
        expression = mention.expression
        features: tuple[str, ...] = ()
        if is_implicit(expression):
            name, antecedent = situation(self.story, self.table, mention)
            features = features_of(expression, name)
            # The end of a range inherits by grammar, whatever the classifier has learnt.
            reference, anchor = self._choose(antecedent, name == "range" or self.classifier.is_local(features))
            period = self._period(mention, anchor)
        else:
            reference, anchor, period = self._unclassified(mention)
        time = record(mention.id, self.story.original, expression, reference, period, anchor.id if anchor else None)
        if period and time.value and time.value.endswith("_REF"):
            period = replace(period, value=time.value)
        first = expression.steps[0]
        if period and not (isinstance(first, Stretch) and first.side != "opening"):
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
                time_of_event(self.story, table, mention) if self.method == "dynamic" else self._choose(None, False)[1]
            )
            period = self._period(mention, anchor)
            if anchor and period and self._is_too_late(mention, anchor, period):
                period = resolve((Shift("day", 0),), Basis(anchor.period))
            return "event", anchor, period
        if isinstance(expression.steps[-1], Stretch) and not isinstance(first, Named):
            local = table.local(mention) if isinstance(first, Stretch) and first.side == "opening" else None
            anchor = local if local and local.period.unit == "year" and local.in_sentence_of(mention) else table.now
            return "none", anchor, self._period(mention, anchor)
        reference, period = standalone(expression.steps)
        return reference, None, period

    def _is_too_late(self, mention: Mention, anchor: Entry, period: Period) -> bool:
        """What is told as past cannot follow the report: the time at hand was the outcome's, and not the event's."""
        overshoots = self.table.is_ahead(period) and not self.table.is_ahead(anchor.period)
        return overshoots and not context.is_future(self.story.tense(mention))

    def _period(self, mention: Mention, anchor: Entry | None) -> Period | None:
        steps, now = mention.expression.steps, self.table.now
        first = steps[0]
        if isinstance(steps[-1], SamePeriod):
            return self._same_period(steps, anchor)
        if anchor is None:
            return None
        if isinstance(first, Vague):
            return self._vague(mention, first, anchor)
        end = self.story.tied_to(mention, "range")
        until = end.steps if end and container_of(end.steps[0]) else None
        basis = Basis(anchor.period, self._direction(mention, anchor), until, now.period if now else None)
        if anchor.vague or not anchor.period.fixes(needed_unit(steps)):
            return resolve_loosely(steps, basis, anchor.period.value if anchor.vague else "")
        return self._as_glossed(mention, resolve(steps, basis))

    def _vague(self, mention: Mention, vague: Vague, anchor: Entry) -> Period | None:
        now = self.table.now
        if vague.reach == "then" and anchor is now:
            vague = replace(vague, reach="before" if vague.value == "PAST_REF" else "ahead")
        if vague.reach == "before" and now and anchor.period.end > now.period.end:
            anchor = now
        period = defuzzified(vague, anchor.period, mention.scene)
        said = self.table.last_statement()
        if period and said and said.in_sentence_of(mention) and vague.reach in ("now", "soon", "ahead"):
            # In 官员29日说，目前… the present is the speaker's.
            return period.within(min(period.start, said.period.start), period.end)
        return period

    def _same_period(self, steps: Steps, anchor: Entry | None) -> Period | None:
        """去年同期 is a year before the period spoken of; 今年同期 and 2019年同期 name their year outright."""
        year = standalone(steps[:-1])[1]
        base = self.table.now if steps[0] == Shift("year", 0) else anchor
        if year is None and base:
            year = resolve(steps[:-1], Basis(base.period))
        return same_period(year, anchor.period) if year and anchor else year

    def _as_glossed(self, mention: Mention, period: Period | None) -> Period | None:
        """In 今天（6月29日） the writer's own date outranks a publication time that is a day or two late."""
        first, gloss = mention.expression.steps[0], self.story.tied_to(mention, "gloss")
        if not (
            period
            and gloss
            and isinstance(first, Shift)
            and first.unit == "day"
            and context.is_bracketed(self.story.text, gloss)
        ):
            return period
        day = resolve(gloss.steps, Basis(period, "nearest"))
        if self.method != "dynamic" or day is None or day.unit != "day" or abs(day.origin - period.origin) > 3 * DAY:
            return period
        return resolve((Shift("day", 0), *mention.expression.steps[1:]), Basis(day))

    def _direction(self, mention: Mention, anchor: Entry) -> Direction:
        container = container_of(mention.expression.steps[0])
        if container is None:
            return "none"
        if mention.tie == "gloss" and (container != "day" or context.is_bracketed(self.story.text, mention.expression)):
            return "nearest"
        if anchor is self.table.now or anchor.mention is None:
            return self.story.tense(mention)
        if mention.tie == "range" and anchor is self.table.entries[-1]:
            return "range"
        other_zone = context.zone(mention.expression) not in (None, context.zone(anchor.mention.expression))
        return "nearest" if other_zone and context.zone(anchor.mention.expression) else "onward"

    def _enter(self, mention: Mention, period: Period) -> None:
        expression, table, text = mention.expression, self.table, self.story.text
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
        aside = bool(restates) or context.is_aside(text, expression)
        entry = Entry(
            period, mention, aside, context.is_dateline(text, expression), context.dates_a_statement(text, expression)
        )
        table.add(entry)
        if (
            entry.dateline
            and self.method == "dynamic"
            and not (table.now and table.now.period.origin.date() == period.origin.date())
        ):
            table.now = entry


def _is_january(entry: Entry) -> bool:
    return entry.mention is not None and entry.mention.expression.steps[-1] == Pick("month", 1, "year")
