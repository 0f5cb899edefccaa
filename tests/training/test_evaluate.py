import json

import pytest

from tkg.errors import InputError, UsageError
from tkg.training.corpus import is_held_apart
from tkg.training.evaluate import evaluate, render


def report(number):
    """The opening of a bridge is told first, though the building came before it."""
    text = f"{number + 1}日，{'东西南北'[number % 4]}河大桥通车。工程此前顺利完工。市长随后讲话。"
    events = [
        {
            "id": f"e{n}", "start": text.index(word), "end": text.index(word) + 2, "type": "other", "status": "past",
            "place_in_time": {"low": place, "high": place, "window": False},
        }
        for n, (word, place) in enumerate({"通车": 20, "完工": 10, "讲话": 30}.items(), 1)
    ]  # fmt: skip
    child = {"start": events[2]["start"], "end": events[2]["end"], "parent": [events[0]["start"], events[0]["end"]]}
    return {
        "id": f"bridge-{number}",
        "published": "2024-08-20",
        "text": text,
        "events": events,
        "human_links": [{"source": "e2", "relation": "before", "target": "e1"}],
        "human_tree": [child | {"relation": "overlap"}],
    }


def write(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write(tmp_path_factory.mktemp("corpus") / "bridges.jsonl", map(report, range(16)))


@pytest.fixture(scope="module")
def evaluation(corpus):
    return evaluate([corpus], folds=2, predictions=corpus.parent / "predictions")


def test_cross_validation_learns_a_regular_corpus_and_scores_each_document_once(evaluation):
    assert (evaluation["documents"], evaluation["pairs"]) == (16, 48)
    assert evaluation["figures"]["given"]["pair_accuracy"] == 100
    assert evaluation["intervals"]["given"]["pair_accuracy"] == [100, 100]
    assert [row["pairs"] for row in evaluation["distances"].values()] == [0, 32, 16]
    assert evaluation["rules"]["connective"] == {"pairs": 32, "holds": 100}
    assert sum(row["edges"] for row in evaluation["calibration"].values()) == 48


def test_links_that_people_marked_are_compared_in_their_own_direction(evaluation):
    assert evaluation["human"] == {
        "human_links before": {"links": 16, "tkg": 100, "corpus": 100},
        "human_tree overlap": {"links": 16, "tkg": 0, "corpus": 0},
    }


def test_predictions_are_written_in_the_corpus_order(evaluation, corpus):
    lines = (corpus.parent / "predictions" / "given.jsonl").read_text(encoding="utf-8").splitlines()
    assert [json.loads(line)["id"] for line in lines] == [f"bridge-{number}" for number in range(16)]


def test_the_result_is_json_and_renders_the_papers_tables(evaluation):
    text = render(json.loads(json.dumps(evaluation, allow_nan=False)))
    assert all(f"Table {number}." in text for number in (2, 3, 4, 5))
    assert "2-fold cross-validation" in text


def test_a_given_model_is_scored_on_the_held_apart_documents(corpus):
    evaluation = evaluate([corpus], model="features", held_apart=True)
    assert evaluation["documents"] == sum(is_held_apart(f"bridge-{number}") for number in range(16))
    assert evaluation["figures"]["found"]["consistent"] == 100


def test_bad_input_is_named(corpus, tmp_path):
    with pytest.raises(UsageError, match="folds"):
        evaluate([corpus], folds=1)
    with pytest.raises(InputError, match="too little"):
        evaluate([write(tmp_path / "two.jsonl", map(report, range(2)))])
    with pytest.raises(InputError, match=r"bridge-0.*human_links"):
        evaluate([write(tmp_path / "links.jsonl", [report(0) | {"human_links": [{}]}])], model="features")
