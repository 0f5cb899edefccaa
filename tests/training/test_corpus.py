import json

import pytest

from tkg.errors import InputError
from tkg.training.corpus import read_corpus


def record():
    def event(name, start, low, high, window=False, **more):
        place = {"low": low, "high": high, "window": window}
        return dict(id=name, start=start, end=start + 2, type="other", status="past", place_in_time=place, **more)

    return {
        "id": "quay",
        "published": "2024-05-02T09:00",
        "text": "昨天码头起火，工人撤离，警方调查，大火已灭。",
        "times": [{"id": "t1", "start": 0, "end": 2, "type": "DATE", "value": "2024-05-01"}],
        "events": [
            event("e1", 4, 10, 50, time="t1", same_as="e4", args=[{"role": "place", "start": 2, "end": 4}]),
            event("e2", 9, 20, 30, window=True),
            event("e3", 14, 25, 90, window=True),
            event("e4", 17, 5, 5),
        ],
    }


def write(tmp_path, *records):
    path = tmp_path / "corpus.jsonl"
    path.write_text("".join(json.dumps(each) + "\n" for each in records), encoding="utf-8")
    return path


def test_relations_follow_from_places_windows_and_coreference(tmp_path):
    (labelled,) = read_corpus(write(tmp_path, record()))
    assert labelled.relations == {
        ("e1", "e2"): "OVERLAP",
        ("e1", "e3"): "UNKNOWN",
        ("e1", "e4"): "OVERLAP",
        ("e2", "e3"): "UNKNOWN",
        ("e2", "e4"): "AFTER",
        ("e3", "e4"): "AFTER",
    }
    assert [event.same_as for event in labelled.events] == [None, None, None, "e1"]
    assert (labelled.events[0].text, labelled.events[0].args[0].text) == ("起火", "码头")


def test_stated_relations_are_read_in_either_direction(tmp_path):
    stated = record() | {"relations": [{"source": "e2", "target": "e1", "relation": "AFTER"}]}
    (labelled,) = read_corpus(write(tmp_path, stated))
    assert {pair: label for pair, label in labelled.relations.items() if label != "UNKNOWN"} == {("e1", "e2"): "BEFORE"}


def test_a_byte_order_mark_blank_lines_and_windows_line_ends_change_nothing(tmp_path):
    saved = tmp_path / "saved.jsonl"
    saved.write_bytes(("\ufeff" + json.dumps(record(), ensure_ascii=False) + "\r\n\r\n").encode())
    assert read_corpus(saved) == read_corpus(write(tmp_path, record()))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda r: r.pop("text"), 'document quay has no "text"'),
        (lambda r: r.pop("events"), 'has no "events"'),
        (lambda r: r.update(published="last week"), '"published" is "last week"'),
        (lambda r: r.update(events=[3]), "event is not a JSON object"),
        (lambda r: r["events"][1].update(end=99), "event e2: 9 to 99 is no span"),
        (lambda r: r["events"][1].update(start="9"), 'event e2: "start" must be a whole number'),
        (lambda r: r["events"][1].update(text="撤退"), 'is "撤离", not "撤退"'),
        (lambda r: r["events"][1].update(type="flee"), '"type" is "flee", which is not one of disaster'),
        (lambda r: r["events"][1].update(time="t7"), '"time" is "t7", which is not an id'),
        (lambda r: r["events"][1].update(same_as="e9"), '"same_as" is "e9"'),
        (lambda r: r["events"][1].update(id="e1"), "event e1 is there twice"),
        (lambda r: r["events"][1].pop("place_in_time"), 'e2 has no "place_in_time"'),
        (lambda r: r["events"][1]["place_in_time"].update(low=99), '"low" lies above "high"'),
        (lambda r: r["events"][0]["args"][0].update(role="where"), 'argument of event e1: "role" is "where"'),
        (lambda r: r.update(relations=[{"source": "e1", "target": "e2", "relation": "SOON"}]), '"SOON"'),
    ],
)
def test_a_malformed_document_is_named_with_its_line(tmp_path, spoil, message):
    spoilt = record()
    spoil(spoilt)
    with pytest.raises(InputError, match=rf"corpus\.jsonl, line 2: .*{message}"):
        read_corpus(write(tmp_path, record(), spoilt))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "No such file"),
        (b"\n", "no documents"),
        (b'{"id": ', "line 1: not JSON"),
        ("地震".encode("gbk"), "UTF-8"),
    ],
)
def test_an_unreadable_file_is_named(tmp_path, content, message):
    path = tmp_path / "corpus.jsonl"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(InputError, match=rf"corpus\.jsonl.*{message}"):
        read_corpus(path)
