"""What a linked time says of its event: which period, and whether the event's own clause states it."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from tkg.records import Document, Event, Time
from tkg.times.interval import Interval
from tkg.zh.sentences import CLAUSE_END, Sentences, clause_span
from tkg.zh.timex.prepositions import is_planned, joins_a_range, lasts_until, limit
from tkg.zh.timex.stamps import is_dateline, is_stamp

_RANGE_GAP = 8


def is_estimate(time: Time) -> bool:
    """Whether a time's bounds are a guess, as those of "recently" and "for decades" are."""
    return time.value is None or time.value.endswith("_REF") or "X" in time.value


def is_of_article(text: str, time: Time) -> bool:
    """Whether a time is a dateline's or a page stamp's, and so says only when the article was written."""
    return is_dateline(text, time.start, time.end) or is_stamp(text, time.start, time.end)


def periods(text: str, times: Sequence[Time]) -> dict[str, Interval]:
    """By id, the bounds of the times that have any. Both ends of a range have the bounds of the whole range."""
    bounds = {time.id: Interval.of(time) for time in times if time.earliest or time.latest}
    for first, last in pairwise(times):
        near = last.start - first.end <= _RANGE_GAP and first.earliest and last.latest
        if near and not is_estimate(first) and joins_a_range(text[first.end : last.start]):
            whole = Interval(bounds[first.id].earliest, bounds[last.id].latest)
            if whole.earliest <= whole.latest:
                bounds[first.id] = bounds[last.id] = whole
    return bounds


def stated_times(text: str, times: Sequence[Time], events: Iterable[Event]) -> dict[str, Time]:
    """By event id, the linked times that the event's own clause states.

    A time that opens an earlier clause of the sentence counts too, unless another date stands between the two.
    Estimates, datelines and page stamps do not count, nor do times that only limit the event, as "by Friday" does.
    """
    dates = [time for time in times if time.earliest and time.latest and not is_estimate(time)]
    by_id, starts = {time.id: time for time in dates}, [time.start for time in dates]
    sentences, bounds = Sentences(text), periods(text, times)
    stated = {}
    plain: dict[str, bool] = {}
    for event in events:
        time = by_id.get(event.linked_time or "")
        if time is None or sentences.index(time.start) != sentences.index(event.start):
            continue
        if event.start < time.start:
            beside = not CLAUSE_END.search(text, event.end, time.start)
        else:
            between = dates[bisect_left(starts, time.end) : bisect_left(starts, event.start)]
            beside = all(bounds[time.id].overlaps(bounds[other.id]) for other in between)
        if beside and time.id not in plain:
            plain[time.id] = not (limit(text, time.start, time.end) or is_of_article(text, time))
        if beside and plain[time.id]:
            stated[event.id] = time
    return stated


def align_statuses(document: Document, times: Sequence[Time], events: Sequence[Event]) -> list[Event]:
    """The same events, with any status put right that its stated date contradicts.

    Where the two disagree, the date is nearly always the one that is right.
    """
    if document.published is None:
        return list(events)
    text, today = document.text, Interval.covering(document.published[: len("2008-05-12")])
    stated, bounds = stated_times(text, times, events), periods(text, times)

    def aligned(event: Event) -> Event:
        if (time := stated.get(event.id)) is None:
            return event
        if event.status in ("past", "ongoing") and today.is_before(bounds[time.id]):
            return event if lasts_until(text, time.start) else replace(event, status="future")
        if event.status == "future" and bounds[time.id].is_before(today):
            opening, _ = clause_span(text, min(time.start, event.start), event.end)
            return event if is_planned(text[opening : max(time.end, event.end)]) else replace(event, status="past")
        return event

    return list(map(aligned, events))
