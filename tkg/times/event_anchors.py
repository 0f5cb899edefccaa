"""Times that count from an event (震后第三天, 事发两小时后) take their value from that event's time."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from tkg.records import Document, Event, Time
from tkg.times.meaning import Expression, SamePeriod, Vague
from tkg.times.periods import Period
from tkg.times.resolver import Basis, needed_unit, resolve
from tkg.times.timex import period_of, record
from tkg.times.vagueness import defuzzified
from tkg.zh.script import fold
from tkg.zh.timex.context import INCIDENT, is_future, tense
from tkg.zh.timex.parser import parse

_INCIDENTS = ("disaster", "accident", "attack")
_LOOK_BACK = 60
"""How many events back the one that an expression names is looked for."""
_ADJACENT = 8


def anchor_on_events(
    document: Document, times: Sequence[Time], events: Sequence[Event], changed: Iterable[str] = ()
) -> list[Time]:
    """The same times, with those that count from a dated event worked out again from it, and those that follow them.

    `changed` holds the ids of times whose value the caller has replaced: they stay, and what counts from them moves.
    """
    replaced = frozenset(changed)
    if not replaced and not (events and any(time.reference == "event" for time in times)):
        return list(times)
    text = fold(document.text)
    expressions = {(expression.start, expression.end): expression for expression in parse(text)}
    dating = _Dating(times, events)
    moved = set(replaced)
    for time in times:
        expression = expressions.get((time.start, time.end))
        if expression is None or time.id in replaced:
            continue
        if expression.event and (found := dating.event_for(time, expression)):
            anchor, reference = found
        elif time.anchor in moved and (period := period_of(dating.times[time.anchor])):
            anchor, reference = time.anchor, period
        else:
            continue
        period = _resolved(expression, reference)
        if period and not _overshoots(text, document.published, time, reference, period):
            anew = dating.times[time.id] = record(time.id, document.text, expression, time.reference, period, anchor)
            if (anew.earliest, anew.latest) != (time.earliest, time.latest):
                moved.add(time.id)
    return list(dating.times.values())


def _overshoots(text: str, published: str | None, time: Time, reference: Period, period: Period) -> bool:
    """Whether an offset told as past would fall after the publication, which shows its event to be misdated."""
    passes = published is not None and reference.earliest[:10] <= published[:10] < period.earliest[:10]
    return passes and not is_future(tense(text, time.start, time.end))


def _resolved(expression: Expression, reference: Period) -> Period | None:
    first = expression.steps[0]
    if isinstance(first, Vague):
        return defuzzified(first, reference, "day")
    if isinstance(expression.steps[-1], SamePeriod) or not reference.fixes(needed_unit(expression.steps)):
        return None
    return resolve(expression.steps, Basis(reference, "onward"))


class _Dating:
    def __init__(self, times: Sequence[Time], events: Sequence[Event]) -> None:
        self.times = {time.id: time for time in times}
        self.events = sorted(events, key=lambda event: event.start)
        self.by_id = {event.id: event for event in events}
        self.starts = [event.start for event in self.events]

    def event_for(self, time: Time, expression: Expression) -> tuple[str, Period] | None:
        """The id and the period of the event that an expression names."""
        end = bisect_left(self.starts, time.start + len(expression.modifier))
        earlier = [event for event in self.events[max(end - _LOOK_BACK, 0) : end] if event.status != "unreal"]
        name = expression.event or ""
        if name == INCIDENT:
            named = [event for event in earlier if event.type in _INCIDENTS]
        else:
            named = [event for event in earlier if _names(name, fold(event.text))]
            if not named and earlier and time.start - earlier[-1].end <= _ADJACENT:
                named = earlier[-1:]
        # The first mention is the one that news dates; later ones inherit whatever time stands near them.
        for event in named:
            for mention in (self.by_id.get(event.same_as or ""), event):
                if mention and (period := self._period(mention, time)):
                    return mention.id, period
        return None

    def _period(self, event: Event, time: Time) -> Period | None:
        linked = self.times.get(event.linked_time or "")
        if linked is None or linked.id == time.id or (linked.start > time.start and linked.reference != "explicit"):
            return None
        period = period_of(linked)
        told = self.times.get(time.anchor or "")
        finer = told and period_of(told)
        if period and finer and period.start <= finer.start and finer.end <= period.end:
            return finer
        return period


def _names(name: str, trigger: str) -> bool:
    return name in trigger or trigger in name
