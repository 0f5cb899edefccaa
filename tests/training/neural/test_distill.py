"""The whole training on a toy encoder. These tests need the `teacher` extra, which CI has."""

import gzip
import json
from dataclasses import replace
from zlib import crc32

import pytest

torch = pytest.importorskip("torch")

import transformers  # noqa: E402

from tkg.errors import InputError, ModelError, UsageError  # noqa: E402
from tkg.events.models import Model, load_model  # noqa: E402
from tkg.events.neural.reader import NeuralReader  # noqa: E402
from tkg.pipeline import Analyzer  # noqa: E402
from tkg.records import Document  # noqa: E402
from tkg.training.corpus import labelled_from  # noqa: E402
from tkg.training.neural import DistillConfig, loop  # noqa: E402
from tkg.training.neural.distill import distill  # noqa: E402
from tkg.training.neural.examples import example_from_labels, with_arguments_of  # noqa: E402
from tkg.training.neural.export import EncoderGraph, HeadsGraph, in_torch, load_network  # noqa: E402
from tkg.training.neural.loss import Encoded, loss  # noqa: E402
from tkg.training.neural.pseudo_labels import read_shards  # noqa: E402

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


def inspected(number):
    """Labels by offsets alone, which mark one more event than the corpus does."""
    record, start = labelled(number), story(number)["text"].index("检查")
    event = {"id": "e3", "start": start, "end": start + 2, "type": "other", "status": "past", "place_in_time": None}
    return {"id": record["id"], "crc32": crc32(record["text"].encode()), "events": [*record["events"], event]}


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    root = tmp_path_factory.mktemp("trained")
    characters = sorted({character for number in range(60) for character in story(number)["text"]})
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters]
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(tokens), **sizes)).save_pretrained(root / "toy")
    (root / "toy" / "vocab.txt").write_text("\n".join(tokens), encoding="utf-8")
    corpus = write(root / "corpus.jsonl", map(labelled, range(0, 44, 2)))
    news = write(root / "news.jsonl", map(story, [*range(0, 44, 2), 45, 47, 61, 63, 65]))
    extra = gzipped(root / "extra.jsonl.gz", map(inspected, [61, 63, 65]))
    config = DistillConfig(str(root / "toy"), teacher_epochs=25, characters=120, student_epochs=20)
    arguments = [corpus], [news], root / "out", config, [extra]
    return arguments, distill(*arguments)


@pytest.fixture(scope="module")
def out(trained):
    return trained[0][2]


@pytest.mark.parametrize("model", ["teacher", "student"])
def test_both_models_learn_what_the_corpus_teaches(trained, out, model):
    document = Document("new", "12日，南坡村收割了小麦。这片地是春天播种的。", "2024-08-20")
    analysis = Analyzer(out / model).analyze(document)
    assert [event.text for event in analysis.events] == ["收割", "播种"]
    assert [relation.relation for relation in analysis.relations] == ["AFTER"]
    assert trained[1][model, "raw text"]["link_f1"] == 100


def test_the_student_also_learns_the_extra_labels(out):
    events = Analyzer(out / "student").analyze(Document("new", story(67)["text"], "2024-08-20")).events
    assert [event.text for event in events] == ["收割", "播种", "检查"]


def test_the_exported_student_answers_as_its_network_does(out):
    model = Model(out / "student")
    network, document = load_network(model), Document("new", story(67)["text"] * 5, "2024-08-20")
    graphs = in_torch(EncoderGraph(network)), in_torch(HeadsGraph(network))
    exact, exported = NeuralReader(network.config, network.vocabulary, *graphs), model.reader
    document = replace(document, triggers=tuple((e.start, e.end) for e in exact.read(document, []).events))
    difference = (
        exported.read(document, []).candidates.probabilities - exact.read(document, []).candidates.probabilities
    )
    assert abs(difference).mean() < 0.02


def test_running_again_trains_nothing(trained, out):
    files = sorted(out.glob("*/*.safetensors"))
    written = [path.stat().st_mtime_ns for path in files]
    assert distill(*trained[0]) == trained[1]
    assert [path.stat().st_mtime_ns for path in files] == written


def test_what_cannot_work_is_refused_by_name(trained, out, tmp_path):
    corpora, news, _, config, extra = trained[0]
    with pytest.raises(UsageError, match="other data or options"):
        distill(corpora, news, out, replace(config, teacher_epochs=1))
    with pytest.raises(InputError, match="2 labelled documents are too few"):
        distill([write(tmp_path / "two.jsonl", map(labelled, range(2)))], [], tmp_path / "a", config)
    with pytest.raises(ModelError, match="cannot load the encoder"):
        distill(corpora, [], tmp_path / "b", replace(config, encoder=str(tmp_path)))
    with pytest.raises(UsageError, match="extra labels are for a student"):
        distill(corpora, [], tmp_path / "c", config, corpora)
    with pytest.raises(UsageError, match="only a student can be tuned"):
        distill(corpora, news, tmp_path / "d", DistillConfig(student="features"), extra)


def test_the_shipped_student_is_tuned_without_a_teacher(trained, tmp_path):
    figures = distill(trained[0][0], [], tmp_path, DistillConfig(student="student", tuning_epochs=12))
    assert figures["student", "raw text"]["link_f1"] == 100
    assert not (tmp_path / "teacher").exists()


def test_a_reader_supplies_the_arguments_that_labels_lack():
    event = {"id": "e1", "start": 5, "end": 7, "type": "move", "status": "past", "place_in_time": None}
    bare = example_from_labels(labelled_from({"id": "a", "text": "救援队昨天抵达白鹭镇。", "events": [event]}))
    whole = with_arguments_of(load_model().reader, bare)
    assert not bare.marks_arguments
    assert whole.marks_arguments
    assert whole.targets["arguments"].shape == bare.targets["arguments"].shape
    assert with_arguments_of(load_model().reader, whole) is whole


@pytest.fixture
def taught(out):
    network = load_network(Model(out / "student"))
    examples = [example for _, example in read_shards(out / "labels")]
    return [Encoded(one, network.vocabulary.encode(one.window.document), 0) for one in examples]


def test_no_labelled_document_is_among_those_that_the_teacher_labels(out):
    numbers = [int(document.id.removeprefix("farm-")) for document, _ in read_shards(out / "labels")]
    assert numbers
    assert min(numbers) >= 44


@torch.no_grad()
def test_padding_changes_no_documents_loss(out, taught):
    network = load_network(Model(out / "student"))
    record = labelled(1) | {"title": "收割小麦", "title_events": [{"start": 0, "end": 2, "same_as": "e1"}]}
    others = [record | {"text": record["text"] * 4}, labelled(2), labelled(4) | {"events": []}]
    examples = [example_from_labels(labelled_from(one)) for one in others]
    batch = taught + [Encoded(one, network.vocabulary.encode(one.window.document), 0) for one in examples]
    assert loss(network, batch).item() == pytest.approx(sum(loss(network, [one]).item() for one in batch), rel=1e-3)


def test_a_stopped_fit_ends_where_an_unbroken_one_does(out, taught, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)

    def fitted(folder, last_epoch):
        network = load_network(Model(out / "student"))
        folder.mkdir(exist_ok=True)
        loop.fit(network, [taught, taught, last_epoch], 1e-3, 0.1, folder)
        return network.encoder.triggers.weight.tolist()

    with pytest.raises((AttributeError, TypeError)):
        fitted(tmp_path / "broken", [replace(one, symbols=None) for one in taught])
    assert fitted(tmp_path / "broken", taught) == fitted(tmp_path / "whole", taught)
