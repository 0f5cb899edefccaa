"""Corrections under revisions, other models, deletion and import."""

import io
import json
from dataclasses import replace

import pytest

import tkg
from tests.corrections.newsroom import FIRE, OTHER, QUAKE, RESCUE, article, day, reports
from tkg.errors import ConflictError, InputError

BLAST = article("w", "2024-03-12", "3月2日，望川市一家化工厂发生[爆炸]。救援队随后[抵达]。")


def test_a_correction_sleeps_while_its_words_are_gone_and_returns_with_them(graph, caplog):
    graph.ingest(BLAST)
    made = graph.correct_date("w#e1", "2024-03-01")
    counts = graph.ingest(
        article(
            "w", "2024-03-12", "3月2日，望川市一家化工厂[起火]。救援队随后[抵达]。2019年6月8日，邻县煤矿曾发生[爆炸]。"
        )
    )
    assert (list(counts.dormant), day(graph, "w#e1"), day(graph, "w#e3")) == ([made.id], "2024-03-02", "2019-06-08")
    assert made.id in caplog.text
    (dormant,) = graph.corrections()
    assert (dormant.id, dormant.dormant, dormant.events, dormant.words) == (made.id, True, (), ("爆炸",))
    assert graph.correct_date("w#e1", "2024-03-03").id == "w#c2"

    counts = graph.ingest(
        article("w", "2024-03-12", "警方[通报]。3月2日，望川市一家化工厂发生[爆炸]。救援队随后[抵达]。")
    )
    assert (list(counts.dormant), day(graph, "w#e2")) == (["w#c2"], "2024-03-01")
    assert [(one.events, one.dormant) for one in graph.corrections()] == [(("w#e2",), False), ((), True)]


def test_an_event_that_the_new_analysis_misses_is_put_back(graph):
    graph.correct_order("fire#e2", "BEFORE", "fire#e1")
    graph.ingest(replace(FIRE, text=FIRE.text + "原因待查。", triggers=(FIRE.triggers[0], FIRE.triggers[2])))
    (kept,) = graph.corrections()
    assert [graph.event(event).text for event in kept.events] == ["撤离", "起火"]
    assert graph.why(*kept.events).relation == "BEFORE"


def test_every_kind_follows_a_revision_that_renumbers_the_events(either_graph):
    graph = either_graph

    def revised(document):
        shifted = [(start + 5, end + 5) for start, end in document.triggers]
        return replace(document, text=f"官方证实。{document.text}", triggers=((2, 4), *shifted))

    graph.remove_event("fire#e2")
    graph.correct_published("fire", "2024-04-13")
    graph.join_events("quake#e2", "rescue#e2")
    graph.split_events("other#e1")
    graph.move_event("fire#e3", graph.event("quake#e1").story)
    graph.correct_date("quake#e1", "2024-03-04")
    assert not graph.ingest(map(revised, [FIRE, RESCUE, OTHER, QUAKE])).dormant
    assert [event.text for event in graph.document("fire").events] == ["证实", "起火", "扑灭"]
    assert (reports(graph, "quake#e3"), reports(graph, "other#e2")) == ({"quake#e3", "rescue#e3"}, {"other#e2"})
    assert [day(graph, event) for event in ("fire#e2", "rescue#e2", "other#e2")] == [
        "2024-04-12",
        "2024-03-04",
        "2024-03-05",
    ]
    assert graph.event("fire#e4").story == graph.event("quake#e2").story
    for correction in graph.corrections():
        graph.undo_correction(correction.id)
    assert [event.text for event in graph.document("fire").events] == ["证实", "起火", "撤离", "扑灭"]
    assert (graph.document("fire").document.published, len(reports(graph, "other#e2"))) == ("2024-04-12", 3)


def test_a_pending_document_keeps_its_corrections_until_it_is_resolved(graph):
    graph.correct_date("fire#e1", "2024-04-09")
    graph.ingest(replace(FIRE, text=FIRE.text + "原因待查。"), resolve=False)
    assert graph.resolve().revised == 1
    assert (day(graph, "fire#e1"), graph.event("fire#e1").earliest[:10]) == ("2024-04-09", "2024-04-09")


def test_another_article_under_the_id_of_a_removed_one_is_stored(either_graph):
    graph = either_graph
    dated, removed = graph.correct_date("fire#e1", "2024-04-09"), graph.remove_document("fire")
    assert [one.dormant for one in graph.corrections()] == [True, False]
    assert graph.ingest(replace(BLAST, id="fire")).new == 1
    assert day(graph, "fire#e1") == "2024-03-02"
    with pytest.raises(ConflictError, match="another article"):
        graph.undo_correction(removed.id)
    graph.delete("fire")
    graph.ingest(FIRE)
    assert graph.corrections() == []
    assert graph.correct_date("fire#e1", "2024-04-09").id not in (dated.id, removed.id)


def test_an_import_keeps_the_corrections_of_both_graphs(graph, tmp_path):
    with tkg.open_graph(tmp_path / "other.db") as other:
        other.ingest(FIRE)
        other.remove_event("fire#e2")
        other.export(backup := io.StringIO())
    graph.correct_date("fire#e1", "2024-04-09")
    for _ in range(2):
        graph.restore(io.StringIO(backup.getvalue()))
        assert sorted(one.kind for one in graph.corrections()) == ["date", "remove"]
        assert (len(graph.document("fire").events), day(graph, "fire#e1")) == (2, "2024-04-09")

    lines = [json.loads(line) for line in backup.getvalue().splitlines()]
    lines[-2]["corrections"][1] = '{"count": "x"}'
    with pytest.raises(InputError, match="corrections are damaged"):
        graph.restore(io.StringIO("\n".join(map(json.dumps, lines))))
    assert len(graph.corrections()) == 2
