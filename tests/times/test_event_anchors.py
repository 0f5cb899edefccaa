import pytest

from tkg.records import Document, Event
from tkg.times import anchor_on_events, find_times

NOW = "2023-06-14T21:00"


def anchored(text, *triggers):
    """Each trigger is a word, its type and the id of its time."""
    events = [
        Event(f"e{number}", text.index(word), text.index(word) + len(word), word, kind, "past", linked_time=time)
        for number, (word, kind, time) in enumerate(triggers, 1)
    ]
    return anchor_on_events(Document("d", text, NOW), find_times(text, NOW), events)


@pytest.mark.parametrize(
    ("phrase", "value"),
    [
        ("震后第三天", "2023-06-04"),
        ("震后两小时", "2023-06-02T16:10"),
        ("地震发生三天后", "2023-06-05"),
        ("地震发生前十分钟", "2023-06-02T14:00"),
        ("事发两小时后", "2023-06-02T16:10"),
        ("事发当晚", "2023-06-02TEV"),
    ],
)
def test_a_time_counts_from_its_event_and_not_from_the_last_time(phrase, value):
    text = f"2日14时10分，山区发生地震。县长9日介绍了情况。{phrase}，村里还通着电。"
    time = anchored(text, ("地震", "disaster", "t1"), ("介绍", "say", "t2"))[-1]
    assert (time.value, time.reference, time.anchor) == (value, "event", "e1")


def test_the_events_link_overrules_the_first_guess_and_later_times_follow():
    text = "5日是赶集日。山区发生地震，县长9日作了介绍。震后第二天，道路抢通，当晚恢复供电。"
    times = anchored(text, ("地震", "disaster", "t1"))
    assert [time.value for time in times] == ["2023-06-05", "2023-06-09", "2023-06-06", "2023-06-06TEV"]


def test_an_event_with_no_time_gives_none():
    (time,) = anchored("山区发生地震。震后第三天，道路抢通。", ("地震", "disaster", None))
    assert (time.value, time.reference, time.anchor) == (None, "event", None)


def test_a_time_is_not_anchored_on_an_event_that_it_dates():
    (time,) = anchored("地震发生三天后，道路抢通。", ("地震", "disaster", "t1"))
    assert time.anchor is None


def test_without_events_the_text_around_the_events_name_serves():
    times = find_times("2日，山区发生地震。县长9日介绍了情况。震后第三天，道路抢通。", NOW)
    assert (times[-1].value, times[-1].anchor) == ("2023-06-04", "t1")


def test_what_is_told_as_past_is_not_dated_after_the_report():
    time = anchored("13日，一名矿工在被困90小时后获救。", ("被困", "accident", "t1"))[-1]
    assert time.value == "2023-06-13"
