"""Which events have their date stated beside them, and not carried over from elsewhere in the text."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from tkg.records import Event, Time
from tkg.zh.sentences import CLAUSE_END, Sentences
from tkg.zh.timex.prepositions import limit


def is_estimate(time: Time) -> bool:
    """Whether a time's bounds are a guess, as those of "recently" or "about twenty years ago" are."""
    return time.value is None or time.value.endswith("_REF")


def stated_times(text: str, times: Sequence[Time], events: Iterable[Event]) -> dict[str, Time]:
    """By event id, the linked times that the event's own clause states.

    A time that opens an earlier clause of the sentence counts too, unless another date stands between the two.
    Estimates do not count, nor do times that only limit the event, as in "by Friday" and "since March".
    """
    dates = [time for time in times if time.earliest and time.latest and not is_estimate(time)]
    by_id, starts = {time.id: time for time in dates}, [time.start for time in dates]
    sentences = Sentences(text)
    stated = {}
    for event in events:
        time = by_id.get(event.linked_time or "")
        if time is None or sentences.index(time.start) != sentences.index(event.start):
            continue
        if event.start < time.start:
            beside = not CLAUSE_END.search(text, event.end, time.start)
        else:
            between = dates[bisect_left(starts, time.end) : bisect_left(starts, event.start)]
            beside = all(_agree(time, other) for other in between)
        if beside and not limit(text, time.start, time.end):
            stated[event.id] = time
    return stated


def _agree(one: Time, other: Time) -> bool:
    return str(one.earliest) <= str(other.latest) and str(other.earliest) <= str(one.latest)
