"""The whole course on a toy encoder. These tests need the `teacher` extra, and skip without it."""

import gzip
import json
import shutil
from dataclasses import replace
from zlib import crc32

import numpy as np
import pytest

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
pytest.importorskip("onnx")

from tkg.errors import InputError, ModelError, UsageError  # noqa: E402
from tkg.events.neural.heads import WIDTH  # noqa: E402
from tkg.events.neural.student import StudentReader, encode  # noqa: E402
from tkg.pipeline import Analyzer  # noqa: E402
from tkg.records import Document  # noqa: E402
from tkg.training.neural import Course, fitting  # noqa: E402
from tkg.training.neural.course import run_course  # noqa: E402
from tkg.training.neural.labelling import read_shards  # noqa: E402
from tkg.training.neural.layers import TorchLayers  # noqa: E402
from tkg.training.neural.lessons import cost, joined  # noqa: E402

FARMS = ("青山农场", "河口农场", "东岭村", "南坡村", "白沙镇", "柳林乡", "北湾村")
NOTICE = (
    "各村的粮仓在入秋以前都做过一遍检查，屋顶、门窗和地面都是完好的，通风和防潮的设备也都齐全，道路平整，水电畅通。"
)


def story(number):
    """The harvest is told first, though the sowing came before it."""
    text = f"{number % 19 + 1}日，{FARMS[number % len(FARMS)]}收割了小麦。这片地是春天播种的。{NOTICE * (number % 2)}"
    return {"id": f"farm-{number}", "published": "2024-08-20", "text": text}


def labelled(number):
    record = story(number)

    def event(name, word, place):
        start = record["text"].index(word)
        where = {"start": start, "end": start + len(word), "place_in_time": {"low": place, "high": place}}
        return {"id": name, "type": "other", "status": "past", **where}

    return record | {"events": [event("e1", "收割", 80), event("e2", "播种", 20)]}


def write(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def gzipped(path, records):
    path.write_bytes(gzip.compress(write(path, records).read_bytes()))
    return path


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    root = tmp_path_factory.mktemp("school")
    characters = sorted({character for number in range(60) for character in story(number)["text"]})
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters]
    torch.manual_seed(0)
    sizes = {"hidden_size": 96, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(tokens), **sizes)).save_pretrained(root / "toy")
    (root / "toy" / "vocab.txt").write_text("\n".join(tokens), encoding="utf-8")
    corpus = write(root / "corpus.jsonl", map(labelled, range(30)))
    news = write(root / "news.jsonl", map(story, range(60)))
    arguments = [corpus], [news], root / "out", Course(str(root / "toy"), 20, 10_000, 8)
    return arguments, run_course(*arguments)


@pytest.mark.parametrize("model", ["teacher", "student"])
def test_both_models_learn_what_the_corpus_teaches(school, model):
    (_, _, out, _), figures = school
    document = Document("new", "12日，南坡村收割了小麦。这片地是春天播种的。", "2024-08-20")
    analysis = Analyzer(out / model).analyze(document)
    assert [event.text for event in analysis.events] == ["收割", "播种"]
    assert [relation.relation for relation in analysis.relations] == ["AFTER"]
    assert figures[model, "raw text"]["link_f1"] == 100


def test_no_labelled_document_is_among_those_that_the_teacher_labels(school):
    (_, _, out, _), _ = school
    numbers = [int(document.id.removeprefix("farm-")) for document, _ in read_shards(out / "labels")]
    assert numbers
    assert min(numbers) >= 30


def test_running_again_trains_nothing(school):
    arguments, figures = school
    files = sorted(arguments[2].glob("*/*.safetensors"))
    written = [path.stat().st_mtime_ns for path in files]
    assert run_course(*arguments) == figures
    assert [path.stat().st_mtime_ns for path in files] == written


def test_a_folder_begun_with_other_options_is_refused(school):
    (corpora, news, out, course), _ = school
    with pytest.raises(UsageError, match="other data or options"):
        run_course(corpora, news, out, replace(course, teacher_passes=1))


def test_too_small_a_corpus_and_a_missing_encoder_are_named(school, tmp_path):
    (corpora, _, _, course), _ = school
    with pytest.raises(InputError, match="2 labelled documents are too few"):
        run_course([write(tmp_path / "two.jsonl", map(labelled, range(2)))], [], tmp_path / "a", course)
    with pytest.raises(ModelError, match="cannot load the encoder"):
        run_course(corpora, [], tmp_path / "b", replace(course, encoder=str(tmp_path)))


def test_training_on_joined_documents_sees_what_numpy_sees_in_each_alone(school):
    (_, _, out, _), _ = school
    reader = StudentReader.load(out / "student")
    net, lessons = TorchLayers(reader.net.weights), [lesson for _, lesson in read_shards(out / "labels")][:3]
    alone = [encode(reader.net, reader.vocabulary, reader.vocabulary.spell(one.scene.layout)) for one in lessons]
    passages = [passage for lesson in lessons for passage in reader.vocabulary.spell(lesson.scene.layout)]
    with torch.no_grad():
        together = encode(net, reader.vocabulary, passages)
        apart = sum(cost(net, net.constant(states), one).item() for states, one in zip(alone, lessons, strict=True))
        assert together.shape[1] == WIDTH
        assert np.allclose(together.cpu().numpy(), np.concatenate(alone), atol=1e-3)
        assert cost(net, together, joined(lessons)).item() == pytest.approx(apart, rel=1e-3)


def test_extra_labels_reach_the_student_after_the_teacher_has_taught_it(school, tmp_path):
    (corpora, news, out, course), _ = school
    for name in ("teacher", "features"):
        shutil.copytree(out / name, tmp_path / name)
    with pytest.raises(UsageError, match="extra labels are for a student"):
        run_course(corpora, [], tmp_path, course, [gzipped(tmp_path / "texts.gz", [labelled(70)])])

    def inspected(number):
        record, start = labelled(number), story(number)["text"].index("检查")
        event = {"id": "e3", "start": start, "end": start + 2, "type": "other", "status": "past", "place_in_time": None}
        return {"id": record["id"], "crc32": crc32(record["text"].encode()), "events": [*record["events"], event]}

    extra = gzipped(tmp_path / "offsets.gz", [inspected(number) for number in range(31, 60, 2)] * 4)
    run_course(corpora, news, tmp_path, course, [extra])
    document = Document("new", story(61)["text"], "2024-08-20")
    found = {name: Analyzer(tmp_path / name).analyze(document).events for name in ("untuned", "student")}
    assert [[event.text for event in events] for events in found.values()] == [
        ["收割", "播种"],
        ["收割", "播种", "检查"],
    ]


def test_the_shipped_student_is_tuned_without_a_teacher(tmp_path):
    corpus = write(tmp_path / "corpus.jsonl", map(labelled, range(30)))
    with pytest.raises(UsageError, match="only a student can be tuned"):
        run_course([corpus], [], tmp_path, Course(student="features"))
    figures = run_course([corpus], [], tmp_path, Course(student="student"))
    assert figures["student", "raw text"]["link_f1"] == 100
    assert not (tmp_path / "teacher").exists()


def test_a_stopped_fit_ends_where_an_unbroken_one_does(tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "CHECKPOINT_SECONDS", 0)

    def run(folder, stop_at=None):
        weight = torch.zeros(3, requires_grad=True)

        def distance(batch):
            if stop_at in batch:
                raise KeyboardInterrupt
            return (weight - sum(batch) * torch.rand(3)).square().sum()

        fitting.fit({"weight": weight}, lambda name: 0.1, range(20), 2, distance, folder)
        return weight.tolist()

    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "broken", stop_at=11)
    assert run(tmp_path / "broken", stop_at=0) == run(tmp_path / "whole") != [0, 0, 0]
