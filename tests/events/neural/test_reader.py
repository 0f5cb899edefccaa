"""The shipped student."""

import random
import shutil
import subprocess
import sys

import numpy as np
import pytest

from tkg import window
from tkg.errors import ModelError
from tkg.events.models import SHIPPED, load_model
from tkg.events.neural.decoding import decode_triggers
from tkg.events.neural.features import DocumentFeatures
from tkg.records import Document
from tkg.times import find_times

TEXT = "昨天，一艘渔船在港外沉没，两人失踪。海警今天展开搜救。"


@pytest.fixture(scope="module")
def reader():
    return load_model("student").reader


def read(reader, text, published="2024-03-08", triggers=None, title=None):
    """The events and candidates, once they are known to be well formed."""
    times = find_times(text, published)
    events, candidates, title_events = reader.read(Document("d", text, published, title, triggers=triggers), times)
    firsts = {None}
    for event in events:
        assert all(text[span.start : span.end] == span.text != "" for span in (event, *event.args))
        assert event.linked_time in {None, *(time.id for time in times)}
        assert event.same_as in firsts
        firsts.add(None if event.same_as else event.id)
    for event in title_events:
        assert all(title[span.start : span.end] == span.text != "" for span in (event, *event.args))
        assert event.same_as in firsts
    assert [(c.source, c.target) for c in candidates] == [
        (events[a].id, events[b].id) for a, b in window.pairs(len(events))
    ]
    assert all(sum(candidate.probabilities) == pytest.approx(1, abs=3e-3) for candidate in candidates)
    return events, candidates


def test_a_short_report_is_read_whole(reader):
    events, candidates = read(reader, TEXT)
    assert [(e.text, e.linked_time) for e in events] == [("沉没", "t1"), ("失踪", "t1"), ("搜救", "t2")]
    assert [(arg.role, arg.text) for arg in events[2].args if arg.role == "agent"] == [("agent", "海警")]
    assert next(pair for pair in candidates if (pair.source, pair.target) == ("e1", "e3")).before > 0.5


def test_traditional_characters_are_read_as_simplified_ones(reader):
    events, candidates = read(reader, "昨天，一艘漁船在港外沉沒，兩人失蹤。海警今天展開搜救。")
    assert [event.text for event in events] == ["沉沒", "失蹤", "搜救"]
    assert candidates == read(reader, TEXT)[1]


def test_a_doubtful_trigger_is_a_whole_word(reader):
    events, _ = read(reader, "青岚县政府今天上午召开新闻发布会，通报地震灾情。县政府将于8日召开新闻发布会。")
    assert {"通报"} < {event.text for event in events} <= {"召开", "发布会", "新闻发布会", "通报", "地震"}


@pytest.mark.parametrize(("first", "expected"), [("山体", [(0, 4)]), ("引发", [(0, 2), (2, 4)])])
def test_a_noun_that_the_next_trigger_may_continue_is_part_of_it(first, expected):
    features = DocumentFeatures.of(Document("a", f"{first}滑坡"), [])
    tags = np.array([[0.4, 0.6, 0], [0.4, 0, 0.6], [0, 0.55, 0.45], [0, 0, 1]])
    assert features.body == 0
    assert decode_triggers(features, tags) == expected


def test_slogans_are_no_events(reader):
    assert read(reader, "要坚持稳中求进，坚定信心，确保社会大局和谐稳定。") == ([], ())


def test_any_text_and_any_given_spans_give_well_formed_records(reader):
    chance = random.Random(8)
    pieces = [*"，。“”《》（ \n\t1a😀的了将", "地震", "死亡", "昨天", "3月5日", "公元前221年", "每天", "表示"]
    for _ in range(40):
        text, published = "".join(chance.choices(pieces, k=chance.randrange(25))), chance.choice([None, "2024-03-08"])
        title = "".join(chance.choices(pieces, k=chance.randrange(6)))
        read(reader, text, published, title=title)
        starts = chance.sample(range(len(text)), min(len(text), chance.randrange(5)))
        spans = tuple((start, min(start + chance.randint(1, 4), len(text))) for start in starts)
        assert [(event.start, event.end) for event in read(reader, text, published, spans, title)[0]] == sorted(spans)


def test_a_long_document_is_paired_within_the_window_and_linked_to_near_times(reader):
    events, _ = read(reader, TEXT * 120, title="渔船沉没两人失踪")
    assert len(events) > 2 * window.ALL_PAIRS_UP_TO
    assert int(events[-1].linked_time.removeprefix("t")) > 230


@pytest.mark.parametrize("text", [TEXT * 50, "震" * 1500, "。" * 1021, TEXT])
def test_passages_cover_the_text_and_fit_an_encoder(text):
    passages = DocumentFeatures.of(Document("d", text), []).passages(256)
    assert "".join(text[start:end] for start, end in passages) == text
    assert all(0 < end - start <= 256 for start, end in passages)


@pytest.mark.parametrize(
    "name", ["encoder.onnx", "heads.onnx", "vocabulary.json", "vectors.safetensors", "network.json"]
)
def test_a_broken_file_is_named(tmp_path, name):
    folder = shutil.copytree(SHIPPED / "student", tmp_path / "model")
    (folder / name).write_bytes((folder / name).read_bytes()[:30])
    with pytest.raises(ModelError, match=name):
        _ = load_model(folder).reader


def test_files_that_do_not_fit_together_are_refused(tmp_path):
    folder = shutil.copytree(SHIPPED / "student", tmp_path / "model")
    shutil.copy(folder / "encoder.onnx", folder / "heads.onnx")
    with pytest.raises(ModelError, match="do not fit the network"):
        _ = load_model(folder).reader


def test_the_default_model_needs_no_training_library():
    code = "import sys, tkg; tkg.analyze('渔船沉没。'); print({'torch', 'sklearn', 'onnx'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
