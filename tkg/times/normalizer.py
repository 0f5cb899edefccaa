"""Gives each expression of a text its reference and its value, in the order of reading."""

from dataclasses import dataclass, replace
from datetime import date
from typing import get_args

from tkg.errors import UsageError
from tkg.records import Reference, ReferenceMethod, Time
from tkg.times import undated
from tkg.times.anaphora import lacks_antecedent, vague_period
from tkg.times.classifier import ReferenceClassifier, shipped
from tkg.times.day_of_writing import as_glossed, day_shown_by, only_dateline
from tkg.times.features import features_of, is_implicit
from tkg.times.meaning import (
    AnchoredLength,
    Named,
    Pick,
    SamePeriod,
    Shift,
    Steps,
    Vague,
    container_of,
)
from tkg.times.mentions import Mention, ParsedText
from tkg.times.periods import Period, publication_period
from tkg.times.reference_table import Entry, ReferenceTable
from tkg.times.resolver import Basis, Direction, needed_unit, resolve, resolve_loosely, same_period
from tkg.times.situations import situation, time_of_event
from tkg.times.timex import record, standalone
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
    table = ReferenceTable(published)
    if method == "dynamic" and published:
        table.now = only_dateline(parsed, published) or table.now
    reader = _Reader(parsed, table, classifier, method)
    return [reader.read(mention) for mention in parsed.mentions]


@dataclass(frozen=True)
class _Reader:
    parsed: ParsedText
    table: ReferenceTable
    classifier: ReferenceClassifier
    method: ReferenceMethod

    def read(self, mention: Mention) -> Reading:
        expression = mention.expression
        features: tuple[str, ...] = ()
        if is_implicit(expression):
            name, antecedent = situation(self.parsed, self.table, mention)
            if self.method == "dynamic" and lacks_antecedent(self.table, mention, antecedent):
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
                period = resolve((Shift(needed_unit(expression.steps), 0),), Basis(anchor.period))
            return "event", anchor, period
        if isinstance(expression.steps[-1], AnchoredLength) and not isinstance(first, Named):
            local = table.local(mention) if isinstance(first, AnchoredLength) and first.side == "opening" else None
            anchor = local if local and local.period.unit == "year" and local.in_sentence_of(mention) else table.now
            return "none", anchor, self._period(mention, anchor)
        reference, period = standalone(expression.steps)
        return reference, None, period

    def _is_too_late(self, mention: Mention, anchor: Entry, period: Period) -> bool:
        """Whether an offset told as past would fall after the publication. Its anchor is then its own date."""
        overshoots = self.table.is_ahead(period) and not self.table.is_ahead(anchor.period)
        return overshoots and not context.is_future(self.parsed.tense(mention))

    def _period(self, mention: Mention, anchor: Entry | None) -> Period | None:
        steps, now = mention.expression.steps, self.table.now
        first = steps[0]
        if isinstance(steps[-1], SamePeriod):
            return self._same_period(steps, anchor)
        if anchor is None:
            return None
        if isinstance(first, Vague):
            return vague_period(self.table, mention, first, anchor)
        end = self.parsed.tied_to(mention, "range")
        until = end.steps if end and container_of(end.steps[0]) else None
        basis = Basis(anchor.period, self._direction(mention, anchor), until, now.period if now else None)
        if anchor.vague or not anchor.period.fixes(needed_unit(steps)):
            return resolve_loosely(steps, basis, anchor.period.value if anchor.vague else "")
        period = resolve(steps, basis)
        return as_glossed(self.parsed, mention, period, basis.now) if period and self.method == "dynamic" else period

    def _same_period(self, steps: Steps, anchor: Entry | None) -> Period | None:
        """去年同期 is a year before the period spoken of; 今年同期 and 2019年同期 name their year outright."""
        year = standalone(steps[:-1])[1]
        base = self.table.now if steps[0] == Shift("year", 0) else anchor
        if year is None and base:
            year = resolve(steps[:-1], Basis(base.period))
        return same_period(year, anchor.period) if year and anchor else year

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
        """Add a time to the reference table, so that later ones can count from it."""
        expression, table, text = mention.expression, self.table, self.parsed.text
        previous = table.entries[-1] if table.entries and mention.tie else None
        if previous and mention.tie == "range" and period.unit == "month" and _is_january(previous):
            # 1—6月 is kept as one period, so that a later 去年同期 means those six months.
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
        now = table.now.period if table.now else None
        today = day_shown_by(self.parsed, mention, period, now) if self.method == "dynamic" else None
        if today and not (now and now.origin.date() == today.origin.date()):
            table.now = Entry(today, mention, dateline=True)


def _is_january(entry: Entry) -> bool:
    return entry.mention is not None and entry.mention.expression.steps[-1] == Pick("month", 1, "year")
