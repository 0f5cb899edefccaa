import random
import subprocess
import sys

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from tkg import window
from tkg.errors import ModelError
from tkg.events.linear.model import FEATURE_SET, WEIGHTS, FeatureReader
from tkg.events.models import SHIPPED
from tkg.records import Document
from tkg.times import find_times

FOLDER = SHIPPED / "features"
TEXT = "昨天，一艘渔船在港外沉没，两人失踪。海警今天展开搜救。"


@pytest.fixture(scope="module")
def reader():
    return FeatureReader.load(FOLDER)


def assert_well_formed(reader, document):
    times = find_times(document.text, document.published)
    events, candidates, _ = reader.read(document, times)
    earlier = {None}
    for event in events:
        assert all(document.text[span.start : span.end] == span.text != "" for span in (event, *event.args))
        assert event.linked_time in {None, *(time.id for time in times)}
        assert event.same_as in earlier
        earlier.add(None if event.same_as else event.id)
    assert [event.start for event in events] == sorted(event.start for event in events)
    pairs = [(events[a].id, events[b].id) for a, b in window.pairs(len(events))]
    assert [(candidate.source, candidate.target) for candidate in candidates] == pairs
    assert all(min(c.probabilities) > 0 and abs(sum(c.probabilities) - 1) < 1e-9 for c in candidates)
    return events


def test_any_text_and_any_given_spans_give_well_formed_records(reader):
    chance = random.Random(4)
    pieces = [*"，。“”《》（ \n\t1a😀的了将", "地震", "死亡", "昨天", "3月5日", "警方", "表示", "在北京", "全线贯通"]
    for _ in range(60):
        text = "".join(chance.choices(pieces, k=chance.randrange(25)))
        published = chance.choice([None, "2024-03-08"])
        assert_well_formed(reader, Document("d", text, published))
        starts = chance.sample(range(len(text)), min(len(text), chance.randrange(5)))
        spans = tuple((start, min(start + chance.randint(1, 4), len(text))) for start in starts)
        events = assert_well_formed(reader, Document("d", text, published, triggers=spans))
        assert [(event.start, event.end) for event in events] == sorted(spans)


def test_given_no_triggers_it_finds_none(reader):
    assert reader.read(Document("d", TEXT, triggers=()), []) == ([], (), [])


def test_a_long_document_is_paired_within_the_window(reader):
    events = assert_well_formed(reader, Document("d", TEXT * 120, "2024-03-08"))
    assert len(events) > 2 * window.ALL_PAIRS_UP_TO


def test_reading_needs_no_scikit_learn():
    code = (
        "import sys; from tkg.events.models import load_model; from tkg.records import Document\n"
        f"assert load_model('features').reader.read(Document('d', {TEXT!a}), [])[0]\n"
        "assert not {'sklearn', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("type.bias", lambda array: None, "type.bias is missing"),
        ("type.weights", lambda array: array[1:], "type.weights has the wrong shape"),
        ("pair.hidden", lambda array: array[1:], "pair.hidden has the wrong shape"),
        ("pair.output", lambda array: array * np.nan, "pair.output holds values that are not finite"),
        ("status.keys", lambda array: array[::-1].copy(), "status.keys are not"),
    ],
)
def test_malformed_weights_are_named(tmp_path, name, change, message):
    arrays = load_file(FOLDER / WEIGHTS)
    arrays[name] = change(arrays[name])
    save_file({k: v for k, v in arrays.items() if v is not None}, tmp_path / WEIGHTS, {"feature_set": FEATURE_SET})
    with pytest.raises(ModelError, match=f"{WEIGHTS}: {message}"):
        FeatureReader.load(tmp_path).read(Document("d", TEXT), [])


def test_a_missing_cut_or_outdated_file_is_named(tmp_path):
    with pytest.raises(ModelError, match=f"{WEIGHTS}: no such file"):
        FeatureReader.load(tmp_path)
    (tmp_path / WEIGHTS).write_bytes((FOLDER / WEIGHTS).read_bytes()[:50_000])
    with pytest.raises(ModelError, match=f"{WEIGHTS}: cannot be read"):
        FeatureReader.load(tmp_path)
    save_file(load_file(FOLDER / WEIGHTS), tmp_path / WEIGHTS, {"feature_set": "0"})
    with pytest.raises(ModelError, match=r"feature set 0.*train again"):
        FeatureReader.load(tmp_path)
