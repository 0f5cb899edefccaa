"""Ties a headline's events to the text, from which resolving then dates them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from tkg.events.extraction import LONGEST_HEADLINE
from tkg.records import Document, Event, Time
from tkg.times import find_times
from tkg.times.interval import Interval
from tkg.zh.script import fold
from tkg.zh.sentences import Sentences, clause_span

_LEAD_SENTENCES = 3
_REPORTING = ("say", "perceive")


def link_headline(
    document: Document, times: Sequence[Time], events: Sequence[Event], title_events: Sequence[Event]
) -> tuple[Event, ...]:
    """Give each headline event the first of these that it has.

    1. The event of the text that it repeats, with that event's time.
    2. A date that the headline states before it. Links lead only into the text, so the text must name that date too.
    3. The time that the model linked it to.
    4. The time of the lead's main event.
    """
    title = (document.title or "")[:LONGEST_HEADLINE]
    dates = [time for time in find_times(title, document.published) if _is_date(time)] if title_events else []
    lead, by_id = _lead(document.text, events), {event.id: event for event in events}

    def linked(event: Event) -> Event:
        mention = by_id.get(event.same_as or "") or next((one for one in lead if _same_word(one, event)), None)
        if mention:
            first = mention.same_as or mention.id
            mentions = (one for one in (mention, *events) if (one.same_as or one.id) == first)
            time = next((one.linked_time for one in mentions if one.linked_time), event.linked_time)
            event = replace(event, same_as=first, linked_time=time)
            if time:
                return event
        if stated := [
            date for date in dates if clause_span(title, event.start, event.end)[0] <= date.start < event.end
        ]:
            return replace(event, linked_time=_same_date(stated[-1], times))
        return event if event.linked_time or mention else replace(event, linked_time=_main_time(lead, event, times))

    return tuple(map(linked, title_events))


def _lead(text: str, events: Sequence[Event]) -> list[Event]:
    """The events of the first few sentences that have any."""
    sentences = Sentences(text)
    numbers = [sentences.index(event.start) for event in events]
    opening = sorted(set(numbers))[:_LEAD_SENTENCES]
    return [event for event, number in zip(events, numbers, strict=True) if number in opening]


def _same_word(a: Event, b: Event) -> bool:
    return fold(a.text) == fold(b.text) and (a.status == "unreal") == (b.status == "unreal")


def _is_date(time: Time) -> bool:
    return time.type in ("DATE", "TIME") and bool(time.value and time.earliest) and not str(time.value).endswith("_REF")


def _same_date(date: Time, times: Sequence[Time]) -> str | None:
    """A time of the text with the date's value, or else one within the date, or else one on its day."""
    stated, dates = Interval.of(date), [time for time in times if _is_date(time)]
    equal = (time for time in dates if time.value == date.value)
    within = (time for time in dates if stated.contains(Interval.of(time)))
    same_day = (time for time in dates if stated.day and stated.day == Interval.of(time).day)
    return next((time.id for time in chain(equal, within, same_day)), None)


def _main_time(lead: Sequence[Event], event: Event, times: Sequence[Time]) -> str | None:
    """The main event is the first dated one that is in the same tense, and is a statement only if `event` is."""
    if event.status == "unreal":
        return None
    dates = {time.id for time in times if _is_date(time)}
    dated = [one for one in lead if one.linked_time in dates and (one.status == "future") == (event.status == "future")]
    alike = [one for one in dated if (one.type in _REPORTING) == (event.type in _REPORTING)]
    return next((one.linked_time for one in (*alike, *dated)), None)
