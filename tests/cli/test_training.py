from pathlib import Path

import pytest

from tests.running import EXAMPLE


def test_a_trained_model_is_used_and_evaluated(run):
    Path("corpus.jsonl").write_text(run("analyze", EXAMPLE).out, encoding="utf-8")
    (trained,) = run("train", "corpus.jsonl", "--out", "mine", "--json").rows
    assert {row["model"] for row in run("analyze", EXAMPLE, "--model", "mine").rows} == {trained["model"]}
    (figures,) = run("evaluate", "corpus.jsonl", "--model", "mine", "--json").rows
    assert (figures["documents"], figures["figures"]["found"]["consistent"]) == (4, 100)


@pytest.mark.parametrize("command", [("train", "--out", "mine"), ("evaluate",)])
def test_a_malformed_corpus_is_named_with_its_line(run, command):
    Path("corpus.jsonl").write_text("\n{", encoding="utf-8")
    result = run(*command, "corpus.jsonl")
    assert (result.code, result.out) == (1, "")
    assert "corpus.jsonl" in result.err
    assert "2" in result.err
