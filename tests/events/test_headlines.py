"""A headline's events, and the times that they take from the text."""

import pytest

from tkg.events.headlines import link_headline
from tkg.output import to_json
from tkg.pipeline import Analyzer
from tkg.records import Document, Event
from tkg.times import find_times

TEXT = "海事局今天通报，一艘渔船3月5日沉没。打捞将于3月12日开始。"
PUBLISHED = "2024-03-08"


def event(name, text, word, kind="accident", status="past", **links):
    return Event(name, text.index(word), text.index(word) + len(word), word, kind, status, **links)


@pytest.mark.parametrize(
    ("title", "word", "fields", "links"),
    [
        ("渔船失事", "失事", {"same_as": "e2"}, ("e2", "t2")),
        ("渔船沉没", "沉没", {}, ("e2", "t2")),
        ("渔船12日出水", "出水", {"linked_time": "t1"}, (None, "t3")),
        ("渔船去年大修", "大修", {"linked_time": "t1"}, (None, None)),
        ("渔船失事", "失事", {}, (None, "t2")),
        ("海事局回应", "回应", {"kind": "say"}, (None, "t1")),
        ("渔船将出水", "出水", {"status": "future"}, (None, "t3")),
        ("渔船并未起火", "起火", {"status": "unreal"}, (None, None)),
    ],
)
def test_a_repeated_event_comes_first_then_a_stated_date_then_the_lead(title, word, fields, links):
    events = [
        event("e1", TEXT, "通报", "say", linked_time="t1"),
        event("e2", TEXT, "沉没", linked_time="t2"),
        event("e3", TEXT, "打捞", "rescue", "future", linked_time="t3"),
    ]
    document = Document("d", TEXT, PUBLISHED, title)
    (linked,) = link_headline(document, find_times(TEXT, PUBLISHED), events, [event("h1", title, word, **fields)])
    assert (linked.same_as, linked.linked_time) == links


@pytest.mark.parametrize("model", ["student", "features"])
def test_a_headlines_events_are_listed_apart_and_dated(model):
    found = to_json(Analyzer(model).analyze(Document("d", TEXT, PUBLISHED, "南屿一艘渔船沉没")))
    assert [(e["id"], e["start"], e["text"], e["earliest"]) for e in found["title_events"]] == [
        ("h1", 6, "沉没", "2024-03-05T00:00:00")
    ]
    assert all(TEXT[e["start"] : e["end"]] == e["text"] for e in found["events"])
