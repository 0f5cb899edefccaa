import random
from dataclasses import replace

import numpy as np

from tests.ordering.stories import bounds, dated, edges, leaning, random_story, story
from tkg.ordering import resolve
from tkg.ordering.bounds import LabelledPairs
from tkg.ordering.dates import date_events
from tkg.ordering.own_dates import OwnDates
from tkg.records import LABELS, Analysis, Document, Event
from tkg.times import find_times
from tkg.times.interval import Interval

DAYS = {"3日": "2024-05-03", "5日": "2024-05-05"}
TEXT = "队伍3日出发，扎营，5日登顶。"
IN_TURN = dict.fromkeys(["e1 e2", "e1 e3", "e2 e3"], leaning("BEFORE", 0.97))


def climb(pairs, days=DAYS, **options):
    options = {"e1": {"linked_time": "t1"}, "e3": {"linked_time": "t2"}} | options
    return resolve(story(TEXT, "出发 扎营 登顶", pairs, days=days, **options))


def spans(analysis):
    return [(event.earliest, event.latest) for event in analysis.events]


def test_an_undated_event_lies_between_its_neighbours():
    first, last = bounds("2024-05-03"), bounds("2024-05-05")
    assert spans(climb(IN_TURN)) == [first, (first[0], last[1]), last]


def test_an_undated_event_takes_the_date_of_one_that_it_overlaps():
    assert spans(climb(IN_TURN | {"e1 e2": leaning("OVERLAP")}))[1] == bounds("2024-05-03")


def test_a_later_mention_takes_the_date_of_the_first():
    assert spans(climb({}, e2={"same_as": "e1"}))[1] == bounds("2024-05-03")


def test_the_publication_time_bounds_the_past_and_the_future():
    def bounded(published):
        return spans(resolve(story("大桥建成，将通车。", "建成 通车", published=published, e2={"status": "future"})))

    assert bounded("2024-05-06") == [(None, "2024-05-06T23:59:59"), ("2024-05-06T00:00:00", None)]
    assert bounded("2024-05-06T08:30") == [(None, "2024-05-06T08:30:59"), ("2024-05-06T08:30:00", None)]
    assert bounded(None) == [(None, None), (None, None)]


def test_an_ongoing_event_lasts_past_its_date_and_lends_it_to_no_other():
    pairs = {"e1 e2": leaning("OVERLAP"), "e1 e3": leaning("OVERLAP"), "e2 e3": leaning("BEFORE")}
    resolved = climb(pairs, published="2024-05-09", e1={"linked_time": "t1", "status": "ongoing"}, e3={})
    assert spans(resolved)[0] == ("2024-05-03T00:00:00", "2024-05-09T23:59:59")
    assert resolved.events[0].time == "t1"
    assert resolved.events[1].latest == "2024-05-09T23:59:59"


def test_an_unsure_order_gives_way_to_the_dates():
    resolved = climb({"e1 e3": (0.35, 0.1, 0.45, 0.1)})
    assert edges(resolved) == {"e1 e3": "BEFORE"}
    assert [event.time for event in resolved.events] == ["t1", None, "t2"]


def read(text, *events, published="2024-05-09T10:00"):
    """Each event is its trigger, then its linked time if it has one."""
    records = []
    for number, event in enumerate(events, 1):
        word, _, time = event.partition(" ")
        start = text.index(word)
        records.append(Event(f"e{number}", start, start + len(word), word, "other", "past", time or None))
    return Analysis(Document("story", text, published), tuple(find_times(text, published)), tuple(records))


def under(analysis, *order, confidence=0.99):
    """The analysis dated under edges such as (0, "BEFORE", 1)."""
    rows = [(a, b, LABELS.index(label), confidence) for a, label, b in order]
    chosen = LabelledPairs(*map(np.array, zip(*rows, strict=True))) if rows else LabelledPairs.none()
    return date_events(analysis, {event.id for event in analysis.events}, chosen, OwnDates(analysis))


def test_no_order_overrules_a_stated_date():
    resolved = climb(dict.fromkeys(IN_TURN, leaning("AFTER", 0.999)))
    assert edges(resolved)["e1 e3"] == "BEFORE"
    assert spans(resolved)[::2] == [bounds("2024-05-03"), bounds("2024-05-05")]


def test_only_a_stated_date_is_firm():
    analysis = read("船队3日出海。船长受访。", "出海 t1", "受访 t1")
    assert OwnDates(analysis).stated == {"e1": bounds("2024-05-03")}


def test_a_stated_date_outranks_any_number_of_carried_ones():
    analysis = read("2020年结婚。他买车，又换车。2021年2月21日，他驾驶货车。", "买车 t1", "换车 t1", "驾驶 t2")
    events = under(analysis, (0, "AFTER", 2), (1, "AFTER", 2)).events
    assert [event.time for event in events] == [None, None, "t2"]
    assert (events[2].earliest, events[2].latest) == bounds("2021-02-21")


def test_an_estimate_bounds_its_own_event_alone():
    analysis = read("双方日前停火，又交火。军方此前空袭。", "停火 t1", "交火", "空袭 t2")
    truce, clash, strike = under(analysis, (0, "BEFORE", 1), (0, "OVERLAP", 2)).events
    assert (truce.earliest, clash.earliest, strike.earliest) == ("2024-04-18T00:00:00", None, None)


def test_now_does_not_put_a_past_event_on_the_day_of_publication():
    assert spans(under(read("目前已有三人获救。", "获救 t1"))) == [(None, "2024-05-09T10:00:59")]


def test_an_unsure_edge_bounds_nothing():
    analysis = read("3日建港。码头起火。", "建港 t1", "起火")
    assert under(analysis, (0, "BEFORE", 1), confidence=0.5).events[1].earliest is None


def test_remote_background_gives_no_lower_bound():
    analysis = read("1920年建港。码头起火。", "建港 t1", "起火")
    assert under(analysis, (0, "BEFORE", 1)).events[1].earliest is None


def test_an_event_over_a_range_has_the_whole_range():
    analysis = read("大会3日至5日举行，代表发言。", "举行 t2", "发言 t1")
    assert set(spans(under(analysis))) == {("2024-05-03T00:00:00", "2024-05-05T23:59:59")}
    assert len(OwnDates(analysis).stated) == 2


def test_a_page_stamp_gives_a_day_and_no_minute():
    assert spans(under(read("2024-05-09 10:00 来源：港务局 码头起火。", "起火 t1"))) == [bounds("2024-05-09")]


def test_what_has_gone_on_since_a_time_runs_to_the_publication():
    assert spans(under(read("3月以来，船队多次出海。", "出海 t1"))) == [("2024-03-01T00:00:00", "2024-05-09T23:59:59")]


def test_nothing_past_begins_after_its_publication():
    analysis = read("大桥6月1日通车。工人撤离。今天下午3时验收。今年开工。", "撤离 t1", "验收 t2", "开工 t3")
    left, accepted, begun = under(analysis).events
    assert (left.time, left.earliest, left.latest) == (None, None, "2024-05-09T10:00:59")
    assert (accepted.earliest, accepted.latest) == ("2024-05-09T00:00:00", "2024-05-09T15:59:59")
    assert begun.latest == "2024-05-09T23:59:59"


def headline(analysis, **fields):
    event = replace(Event("h1", 0, 2, "出海", "other", "past"), **fields)
    event = under(replace(analysis, title_events=(event,))).title_events[0]
    return event.time, event.earliest, event.latest


def test_a_headline_is_dated_by_its_mention_then_its_link_then_the_publication():
    analysis = read("船队3日出海，5日返航。", "出海 t1", "返航 t2")
    assert headline(analysis, same_as="e1", linked_time="t2") == ("t1", *bounds("2024-05-03"))
    assert headline(analysis, linked_time="t2") == ("t2", *bounds("2024-05-05"))
    assert headline(analysis) == (None, None, "2024-05-09T23:59:59")
    assert headline(analysis, same_as="e1", status="future") == (None, "2024-05-09T00:00:00", None)


def test_a_headline_follows_a_corrected_date():
    for event in ("e1", "h1"):
        analysis = replace(read("船队3日出海。", "出海 t1"), corrections=(dated("c1", event, "2024-04-30"),))
        assert headline(analysis, same_as="e1")[1:] == bounds("2024-04-30")


def test_no_edge_contradicts_the_bounds_of_its_events_whatever_the_order():
    rng = random.Random(0)
    for _ in range(150):
        analysis = random_story(rng, 7)
        order = [(a, rng.choice(LABELS), b) for b in range(7) for a in range(b)]
        events = under(analysis, *order).events
        dates = list(map(Interval.of, events))
        for a, label, b in order:
            assert label in ("AFTER", "UNKNOWN") or not dates[b].is_before(dates[a])
            assert label in ("BEFORE", "UNKNOWN") or not dates[a].is_before(dates[b])
        published = Interval.covering(analysis.document.published or "9999-12-31")
        for event, date in zip(events, dates, strict=True):
            assert date.earliest <= date.latest
            assert event.status != "past" or date.earliest <= published.earliest
