import random

from tests.ordering.stories import bounds, edges, leaning, random_story, story
from tkg.ordering import resolve

DAYS = {"3日": "2024-05-03", "5日": "2024-05-05"}
TEXT = "队伍3日出发，扎营，5日登顶。"
IN_TURN = dict.fromkeys(["e1 e2", "e1 e3", "e2 e3"], leaning("BEFORE"))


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


def test_a_sure_order_overrules_the_one_link_that_stands_against_it():
    pairs = {"e1 e2": leaning("OVERLAP", 0.97), "e1 e3": leaning("AFTER", 0.97), "e2 e3": leaning("AFTER", 0.97)}
    resolved = climb(pairs, e2={"linked_time": "t1"})
    assert [(event.linked_time, event.time) for event in resolved.events] == [("t1", "t1"), ("t1", "t1"), ("t2", None)]
    assert spans(resolved)[2] == (None, "2024-05-03T23:59:59")
    assert not any("5日" in relation.reason for relation in resolved.relations)


def test_an_unsure_order_gives_way_to_the_dates():
    resolved = climb({"e1 e3": (0.35, 0.1, 0.45, 0.1)})
    assert edges(resolved) == {"e1 e3": "BEFORE"}
    assert [event.time for event in resolved.events] == ["t1", None, "t2"]


def test_no_edge_contradicts_the_bounds_of_events_or_of_their_times():
    rng = random.Random(0)
    for _ in range(100):
        resolved = resolve(random_story(rng, 7))
        times = {time.id: time for time in resolved.times}
        dates = {event.id: [event, *([times[event.time]] if event.time else [])] for event in resolved.events}
        for relation in resolved.relations:
            for a, b in ((a, b) for a in dates[relation.source] for b in dates[relation.target]):
                assert relation.relation == "AFTER" or (a.earliest or "0") <= (b.latest or "9")
                assert relation.relation == "BEFORE" or (b.earliest or "0") <= (a.latest or "9")
