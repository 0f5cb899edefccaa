import json
from dataclasses import replace

import pytest

from tkg import ordering
from tkg.corrections.commands import (
    carry_over,
    correct_date,
    correct_order,
    list_corrections,
    training_corpus,
    undo_correction,
)
from tkg.errors import ConflictError, NotFoundError, UsageError
from tkg.graph import documents
from tkg.questions import after, before, why
from tkg.records import DateCorrection, OrderCorrection
from tkg.training.corpus import read_corpus

ARTICLE = "仓库[起火 disaster 1]，屋顶[倒塌 damage 2]，工人[撤离 move 3]。"


def load(db, id):
    with db.reading() as tx:
        return documents.load_one(tx, id)


def test_an_order_is_corrected_refused_and_undone(db, written, store, tmp_path):
    store(db, original := written("d", "2021-03-10", ARTICLE))
    first = correct_order(db, "d#e3", "before", "d#e1")
    assert (first.id, first.description) == ("d#c1", "“撤离” (e3) BEFORE “起火” (e1)")
    assert correct_order(db, "d#e3", "BEFORE", "d#e1") == first
    second = correct_order(db, "d#e1", "BEFORE", "d#e2")
    assert [(row.text, row.confidence) for row in before(db, "仓库起火").rows] == [("撤离", 1.0)]
    with pytest.raises(ConflictError, match=r"d#c1 \(“撤离”.*d#c2 \(“起火”"):
        correct_order(db, "d#e2", "BEFORE", "d#e3")
    assert list_corrections(db) == list_corrections(db, "d") == [first, second]
    assert ordering.problems(load(db, "d")) == []

    corpus = tmp_path / "corpus.jsonl"
    corpus.write_text("".join(json.dumps(record) + "\n" for record in training_corpus(db)))
    [labelled] = read_corpus(corpus)
    assert labelled.relations == {("e1", "e2"): "BEFORE", ("e1", "e3"): "AFTER", ("e2", "e3"): "AFTER"}

    assert [undo_correction(db, one.id) for one in (first, second)] == [first, second]
    assert load(db, "d").relations == original.relations
    assert list(training_corpus(db)) == []
    with pytest.raises(NotFoundError, match="no correction"):
        undo_correction(db, first.id)


def test_corrections_reach_answers_across_documents(graph):
    assert correct_date(graph, "other-quake#e1", "3月9日").value == "2021-03-09"
    assert why(graph, "白河地震", "青川地震").relation == "BEFORE"
    with pytest.raises(ConflictError, match="other-quake#c1"):
        correct_date(graph, "other-quake#e1", "2021-03-01")
    # quake1 never mentions the deaths, but quake2 reports them with the earthquake.
    assert correct_order(graph, "quake1#e1", "OVERLAP", "quake2#e2").events == ("quake2#e1", "quake2#e2")
    assert "死亡" not in [row.text for row in after(graph, "青川地震").rows]
    for error, message, wrong in [
        (UsageError, "correct a date instead", lambda: correct_order(graph, "plan#e1", "BEFORE", "quake1#e2")),
        (UsageError, "unknown relation", lambda: correct_order(graph, "plan#e1", "NEAR", "plan#e2")),
        (UsageError, "two different", lambda: correct_order(graph, "plan#e1", "BEFORE", "plan#e1")),
        (UsageError, "must be one such as", lambda: correct_date(graph, "plan#e1", "soon")),
        (NotFoundError, "plan#e7", lambda: correct_date(graph, "plan#e7", "2021")),
    ]:
        with pytest.raises(error, match=message):
            wrong()


@pytest.fixture
def corrected(written):
    date = DateCorrection("c2", "e2", "2021-03-09", "2021-03-09T00:00:00", "2021-03-09T23:59:59")
    return replace(written("d", "2021-03-10", ARTICLE), corrections=(OrderCorrection("c1", "e3", "e1", "BEFORE"), date))


def test_corrections_follow_other_ids_and_spans_and_restore_a_missed_event(corrected, written):
    other_model = written("d", "2021-03-10", "[仓库起火 disaster 1]，屋顶倒塌，工人[撤离 move 3]。")
    carried, warnings = carry_over(corrected, other_model)
    assert warnings == []
    assert carried.corrections == (
        OrderCorrection("c1", "e2", "e1", "BEFORE"),
        replace(corrected.corrections[1], event="e3"),
    )
    resolved = ordering.resolve(carried)
    assert ordering.problems(resolved) == []
    assert [(event.text, event.earliest) for event in resolved.events][1] == ("倒塌", "2021-03-09T00:00:00")


def test_a_revision_keeps_what_it_can_and_names_what_it_drops(corrected, written):
    revised = written("d", "2021-03-10", "警方[通报 say 4]：仓库[起火 disaster 1]，工人[撤离 move 3]。")
    carried, warnings = carry_over(corrected, revised)
    assert carried.corrections == (OrderCorrection("c1", "e3", "e2", "BEFORE"),)
    assert warnings == ["correction d#c2 was dropped: the revised text no longer has “倒塌”"]
