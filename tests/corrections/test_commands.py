"""Each kind of correction: what it does, what it refuses, and that undoing it leaves no trace."""

import json
from datetime import date

import pytest

from tests.corrections.newsroom import FIRE, OTHER, QUAKE, RESCUE, article, day, export_and_import, reports, state
from tkg.errors import ConflictError, ImplausibleError, NotFoundError, StaleError, UsageError
from tkg.training.corpus import read_corpus

REOPENED = FIRE.text.index("恢复")

KINDS = {
    "order": lambda graph: graph.correct_order("fire#e2", "BEFORE", "fire#e1"),
    "date": lambda graph: graph.correct_date("other#e1", "3月3日"),
    "published": lambda graph: graph.correct_published("fire", date(2023, 4, 12)),
    "remove": lambda graph: graph.remove_event("fire#e2"),
    "add": lambda graph: graph.add_event("fire", REOPENED, REOPENED + 2, type="change"),
    "join": lambda graph: graph.join_events("quake#e2", "rescue#e2"),
    "split": lambda graph: graph.split_events("other#e1"),
    "move": lambda graph: graph.move_event("fire#e3", graph.event("quake#e1").story),
    "move to a new story": lambda graph: graph.move_event("rescue#e2"),
    "remove_document": lambda graph: graph.remove_document("rescue"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_correction_acts_once_outlasts_all_rework_and_is_undone(graph, kind):
    before = state(graph)
    made = KINDS[kind](graph)
    corrected = state(graph)
    assert (made.kind, made.dormant, corrected != before) == (kind.split()[0], False, True)
    assert KINDS[kind](graph) == made

    assert graph.ingest([QUAKE, OTHER, RESCUE, FIRE]).unchanged == 4
    for rework in (
        graph.relink,
        lambda: graph.reanalyze(all=True),
        lambda: graph.resolve(all=True),
        lambda: export_and_import(graph),
    ):
        rework()
        assert (state(graph), graph.corrections()) == (corrected, [made])

    assert graph.undo_correction(made.id) == made
    assert (state(graph), graph.corrections()) == (before, [])
    assert KINDS[kind](graph).id == made.id.replace("c1", "c2")


def test_a_date_is_the_whole_clusters_and_what_was_dated_from_it_follows(either_graph):
    graph = either_graph
    events = ["quake#e1", "other#e1", "rescue#e1", "quake#e2", "rescue#e2"]
    arrived = int(day(graph, "rescue#e2")[-2:])
    graph.correct_date("other#e1", "2024-03-02")
    assert [day(graph, event) for event in events] == [*["2024-03-02"] * 3, "2024-03-03", f"2024-03-0{arrived - 3}"]
    assert (graph.event("quake#e1").earliest[:10], len(reports(graph, "quake#e1"))) == ("2024-03-02", 3)
    assert graph.correct_date("rescue#e1", "3月2日").id == "other#c1"
    assert [one.id for one in graph.corrections("rescue")] == ["other#c1"]

    graph.ingest(article("late", "2024-05-01", "青岚县那场[地震]已经过去。震后第二天，学校[复课]。"))
    if "late#e1" not in reports(graph, "quake#e1"):
        graph.join_events("late#e1", "quake#e1")
    assert day(graph, "late#e2") == f"2024-03-0{arrived - 4}"

    graph.split_events("rescue#e1")
    assert (day(graph, "rescue#e1"), day(graph, "rescue#e2")) == ("2024-03-05", f"2024-03-0{arrived}")
    graph.delete("other")
    assert (day(graph, "quake#e1"), day(graph, "quake#e2")) == ("2024-03-05", "2024-03-06")
    assert "other#c1" not in [one.id for one in graph.corrections()]


def test_a_date_that_is_another_events_stays_as_it_is(graph):
    graph.ingest(article("trial", "2024-03-12", "3月8日，矿山[爆炸]案一审[宣判]。次日，被告提出[上诉]。"))
    graph.correct_date("trial#e1", "2019-06-08")
    assert (day(graph, "trial#e1"), day(graph, "trial#e2")) == ("2019-06-08", "2024-03-08")
    assert [time.value for time in graph.document("trial").times] == ["2024-03-08", "2024-03-09"]


def test_a_publication_date_moves_relative_times_and_an_added_event_takes_its_sentences_date(graph):
    added = graph.add_event("fire", REOPENED, REOPENED + 2, type="change")
    assert (day(graph, added.events[0]), graph.event(added.events[0]).type) == ("2024-04-12", "change")
    graph.correct_published("fire", "2023年4月12日")
    assert (day(graph, "fire#e1"), day(graph, added.events[0])) == ("2023-04-11", "2023-04-12")
    graph.undo_correction(added.id)
    assert graph.add_event("fire", REOPENED + 2, REOPENED + 4).events != added.events


def test_a_contradiction_is_refused_with_the_corrections_that_it_contradicts(graph):
    first = graph.correct_order("fire#e3", "before", "fire#e1")
    second = graph.correct_order("fire#e1", "BEFORE", "fire#e2")
    dated = graph.correct_date("quake#e1", "2024-03-04")
    also = graph.correct_date("fire#e2", "2024-04-11")
    published = graph.correct_published("other", "2024-03-08")
    assert (first.id, first.description) == ("fire#c1", "“扑灭” (e3) BEFORE “起火” (e1)")
    before, listed = state(graph), graph.corrections()
    for wrong, culprits in [
        (lambda: graph.correct_order("fire#e2", "BEFORE", "fire#e3"), (first, second)),
        (lambda: graph.correct_date("rescue#e1", "2024-03-01"), (dated,)),
        (lambda: graph.join_events("quake#e1", "fire#e2"), (also, dated)),
        (lambda: graph.remove_event("fire#e3"), (first,)),
        (lambda: graph.correct_published("other", "2024-03-09"), (published,)),
    ]:
        with pytest.raises(ConflictError, match=culprits[0].id) as refused:
            wrong()
        assert refused.value.corrections == culprits
    assert (state(graph), graph.corrections()) == (before, listed)


def test_an_order_across_articles_goes_to_one_that_reports_both(graph):
    assert graph.correct_order("quake#e1", "OVERLAP", "other#e2").events == ("other#e1", "other#e2")
    assert graph.correct_date(graph.event("fire#e1").cluster, "2024-04-10").events == ("fire#e1",)


def test_what_makes_no_sense_is_refused(graph):
    for error, message, wrong in [
        (UsageError, "correct a date instead", lambda: graph.correct_order("fire#e1", "BEFORE", "quake#e1")),
        (UsageError, "unknown relation", lambda: graph.correct_order("fire#e1", "NEAR", "fire#e2")),
        (UsageError, "two different", lambda: graph.correct_order("fire#e1", "BEFORE", "fire#e1")),
        (UsageError, "must be one such as", lambda: graph.correct_date("fire#e1", "soon")),
        (UsageError, "must name a day", lambda: graph.correct_published("fire", "2024-04")),
        (UsageError, "already hold the event", lambda: graph.add_event("fire", *FIRE.triggers[0])),
        (UsageError, "1 to 30 characters", lambda: graph.add_event("fire", 30, 999)),
        (UsageError, "already one event", lambda: graph.join_events("quake#e1", "other#e1")),
        (UsageError, "nothing to split", lambda: graph.split_events("fire#e1")),
        (UsageError, "not reports of one event", lambda: graph.split_events(["quake#e1", "fire#e1"])),
        (UsageError, "already in that story", lambda: graph.move_event("fire#e1", graph.event("fire#e1").story)),
        (ImplausibleError, "told as past", lambda: graph.correct_date("fire#e1", "2042-04-11", ask_first=True)),
        (ImplausibleError, "20 years", lambda: graph.correct_date("fire#e1", "2004-04-11", ask_first=True)),
        (ImplausibleError, "not a likely", lambda: graph.correct_published("fire", "2420-04-12", ask_first=True)),
        (NotFoundError, "fire#e7", lambda: graph.correct_date("fire#e7", "2021")),
        (NotFoundError, "s-none", lambda: graph.move_event("fire#e1", "s-none")),
        (NotFoundError, "none", lambda: graph.remove_document("none")),
        (NotFoundError, "none", lambda: graph.corrections("none")),
        (NotFoundError, "no correction", lambda: graph.undo_correction("fire#c1")),
    ]:
        with pytest.raises(error, match=message):
            wrong()
    assert graph.corrections() == []
    assert graph.correct_date("fire#e1", "2042-04-11").value == "2042-04-11"


def test_a_correction_from_a_stale_view_is_refused(graph):
    seen, quake = graph.event("fire#e1").version, graph.version("quake")
    assert graph.correct_date("fire#e3", "2024-04-12", version=seen).version == seen == graph.version("fire")
    graph.ingest(article("fire", "2024-04-12", "海事局[通报]：昨天，落霞港一艘货轮[起火]。今天，大火被[扑灭]。"))
    before = state(graph)
    for stale in [
        lambda: graph.correct_date("fire#e1", "2024-04-10", version=seen),
        lambda: graph.correct_order("fire#e1", "AFTER", "fire#e9", version=seen),
        lambda: graph.remove_event("fire#e1", version=seen),
        lambda: graph.add_event("fire", 0, 2, version=seen),
        lambda: graph.join_events("quake#e2", "fire#e1", version=[quake, seen]),
        lambda: graph.correct_published("fire", "2024-04-13", version=seen),
        lambda: graph.remove_document("fire", version=seen),
    ]:
        with pytest.raises(StaleError, match="fire has changed"):
            stale()
    assert state(graph) == before


def test_a_later_split_outlasts_an_earlier_join(graph):
    graph.split_events("other#e1")
    graph.join_events("quake#e1", "fire#e1")
    graph.join_events("other#e1", "quake#e1")
    graph.split_events("fire#e1")
    corrected = state(graph)
    graph.relink()
    assert reports(graph, "quake#e1") == {"quake#e1", "other#e1", "rescue#e1"}
    assert state(graph)[1][0] == corrected[1][0]


def test_corrected_documents_are_training_data(graph, tmp_path):
    graph.remove_event("fire#e2")
    graph.correct_order("fire#e3", "BEFORE", "fire#e1")
    graph.export(corpus := tmp_path / "corpus.jsonl", "corpus")
    (labelled,) = read_corpus(corpus)
    assert labelled.relations == {("e1", "e3"): "AFTER"}
    assert [one["kind"] for one in json.loads(corpus.read_bytes())["corrections"]] == ["remove", "order"]
