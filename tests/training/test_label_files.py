"""Label files whose texts lie elsewhere."""

import gzip
import json
from pathlib import Path
from zlib import crc32

import pytest

from tkg.errors import InputError
from tkg.records import Document
from tkg.training.corpus import is_held_apart
from tkg.training.label_files import read_labels

LABELS = Path(__file__).parents[2] / "labels"
ITEM = Document("quay", "码头起火，两人受伤。", "2024-05-02T09:00")
RECORD = {
    "id": "quay",
    "crc32": crc32(ITEM.text.encode()),
    "events": [
        {
            "id": "e1",
            "start": 2,
            "end": 4,
            "type": "disaster",
            "status": "past",
            "place_in_time": {"low": 1, "high": 1},
        },
        {"id": "e2", "start": 7, "end": 9, "type": "injure", "status": "past", "place_in_time": {"low": 2, "high": 2}},
    ],
}


def packed(tmp_path, record):
    path = tmp_path / "labels.jsonl.gz"
    path.write_bytes(gzip.compress(json.dumps(record).encode()))
    return path


def test_offsets_meet_their_text_and_its_date(tmp_path):
    (labelled,) = read_labels([packed(tmp_path, RECORD)], [ITEM])
    assert labelled.document == ITEM
    assert [event.text for event in labelled.events] == ["起火", "受伤"]
    assert (labelled.relations, labelled.has_arguments) == ({("e1", "e2"): "BEFORE"}, False)


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (RECORD | {"id": "dock"}, "line 1: the news holds no item dock"),
        (RECORD | {"crc32": 1}, "line 1: the text of quay is not the one that was labelled"),
        ([RECORD], "line 1: document is not a JSON object"),
    ],
)
def test_labels_that_do_not_fit_are_refused(tmp_path, record, message):
    with pytest.raises(InputError, match=message):
        read_labels([packed(tmp_path, record)], [ITEM])


def test_a_file_that_is_cut_short_is_named(tmp_path):
    path = packed(tmp_path, RECORD)
    path.write_bytes(path.read_bytes()[:30])
    with pytest.raises(InputError, match=r"labels\.jsonl\.gz: cannot read it"):
        read_labels([path], [ITEM])


def test_a_headlines_labels_join_the_document_of_an_earlier_file(tmp_path):
    corpus = tmp_path / "corpus.jsonl"
    corpus.write_text(json.dumps({"id": "quay", "title": "码头失火", "text": ITEM.text, "events": RECORD["events"]}))
    headline = packed(tmp_path, {"id": "quay", "title_events": [{"start": 2, "end": 4, "same_as": "e1"}]})
    (labelled,) = read_labels([corpus, headline], [])
    assert (labelled.title_events, len(labelled.events)) == (((2, 4, "e1"),), 2)
    with pytest.raises(InputError, match="no earlier file has the document quay"):
        read_labels([headline], [])


@pytest.mark.parametrize("name", ["broadcast", "publishers", "headlines"])
def test_labels_of_others_texts_hold_no_text(name):
    assert gzip.decompress((LABELS / f"{name}.jsonl.gz").read_bytes()).replace(b"\\u", b"\xff").isascii()


def test_no_figure_can_come_from_the_invented_texts():
    corpus = read_labels([LABELS / "invented.jsonl.gz"], [])
    assert corpus
    assert not any(is_held_apart(labelled.document.id) for labelled in corpus)
