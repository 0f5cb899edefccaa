import json

import pytest

from tkg.errors import InputError, ModelError
from tkg.pipeline import Analyzer
from tkg.records import Document
from tkg.training.train import STEPS, train

FARMS = ("青山农场", "河口农场", "东岭村", "南坡村", "白沙镇", "柳林乡", "北湾村", "石桥镇")


def harvest(number):
    """Farm news: the harvest is told first, though the sowing came before it."""
    farm, day = FARMS[number], f"{number + 2}日"
    text = f"{day}，{farm}收割了小麦。这片地是春天播种的。"

    def span(words):
        return {"start": text.index(words), "end": text.index(words) + len(words)}

    def event(name, words, kind, place, **more):
        return {"id": name, **span(words), "type": kind, "status": "past", "place_in_time": place, **more}

    args = [{"role": "agent", **span(farm)}, {"role": "patient", **span("小麦")}]
    return {
        "id": f"farm-{number}",
        "published": "2024-08-20",
        "text": text,
        "times": [{"id": "t1", **span(day), "type": "DATE", "value": f"2024-08-0{number + 2}", "reference": "global"}],
        "events": [
            event("e1", "收割", "business", {"low": 80, "high": 80}, time="t1", args=args),
            event("e2", "播种", "build", {"low": 20, "high": 20}),
        ],
    }


def write(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def analyse(folder):
    return Analyzer(folder).analyze(Document("new", "12日，西坪村收割了小麦。这片地是春天播种的。", "2024-08-20"))


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    root, steps = tmp_path_factory.mktemp("farms"), []
    model = train([write(root / "farms.jsonl", map(harvest, range(8)))], root / "model", progress=steps.append)
    return model, steps


def test_a_handful_of_documents_teach_a_new_domain(trained):
    model, steps = trained
    analysis = analyse(model.folder)
    assert [(event.text, event.type) for event in analysis.events] == [("收割", "business"), ("播种", "build")]
    assert [relation.relation for relation in analysis.relations] == ["AFTER"]
    assert analysis.events[0].earliest == "2024-08-12T00:00:00"
    assert {arg.role: arg.text for arg in analysis.events[0].args}["patient"] == "小麦"
    assert len(steps) == STEPS
    names = sorted(path.name for path in model.folder.iterdir())
    assert names == ["features.safetensors", "model.json", "references.json", "rules.json"]


def test_the_same_documents_in_any_order_give_the_same_files(trained, tmp_path):
    halves = [write(tmp_path / f"{part}.jsonl", map(harvest, range(part, 8, 2))) for part in (1, 0)]
    assert train(halves, tmp_path / "model").name == trained[0].name


def test_a_corpus_with_only_triggers_and_relations_trains(tmp_path):
    records = [harvest(number) | {"times": [], "published": None} for number in range(3)]
    for record in records:
        record["events"] = [{k: e[k] for k in ("id", "start", "end", "type", "status")} for e in record["events"]]
        record["relations"] = [{"source": "e2", "target": "e1", "relation": "BEFORE"}]
    records.append({"id": "quiet", "text": "天气很好。", "events": []})
    analysis = analyse(train(write(tmp_path / "bare.jsonl", records), tmp_path / "model").folder)
    assert [(event.text, event.args) for event in analysis.events] == [("收割", ()), ("播种", ())]
    assert [relation.relation for relation in analysis.relations] == ["AFTER"]


def test_too_little_is_said_and_no_folder_is_made(tmp_path):
    with pytest.raises(InputError, match=r"takes 3 different documents.*has 2"):
        train(write(tmp_path / "few.jsonl", map(harvest, (0, 1, 1))), tmp_path / "model")
    assert not (tmp_path / "model").exists()


def test_a_file_or_another_kind_of_model_is_not_overwritten(tmp_path):
    corpus = write(tmp_path / "farms.jsonl", map(harvest, range(3)))
    with pytest.raises(ModelError, match="cannot write a model folder"):
        train(corpus, corpus)
    (tmp_path / "model.json").write_text('{"format": 1, "kind": "teacher"}')
    with pytest.raises(ModelError, match="another kind of model"):
        train(corpus, tmp_path)
