import json
from dataclasses import asdict
from datetime import date

import pytest

from tkg.errors import NotFoundError, UsageError
from tkg.graph.database import named_query


def texts(answer):
    return [row.text for row in answer.rows]


def clusters(answer):
    return [row.cluster for row in answer.rows]


def test_words_any_report_and_cypher_give_the_same_clusters(graph):
    [x] = graph.after("青川地震").taken
    reports = [x.id, *(source.id for source in x.sources)]
    assert sorted(reports) == ["quake1#e1", "quake2#e1", "roundup#e1"]
    for side in ("before", "after"):
        for top in (2, 20):
            expected = clusters(getattr(graph, side)("青川地震", top=top))
            assert 0 < len(expected) <= top
            for id in reports:
                assert clusters(getattr(graph, side)(id, top=top)) == expected
                rows = graph.cypher(named_query(f"story_{side}"), {"event": id, "top": top})
                assert [row["cluster"] for row in rows] == expected
            # A filter that removes nothing takes the other path through the code.
            assert clusters(getattr(graph, side)(x.cluster, top=top, start="2000")) == expected
    rows = graph.cypher(named_query("story_timeline"), {"story": x.story, "top": 3})
    assert [row["cluster"] for row in rows] == clusters(graph.timeline(story=x.story, top=3))
    assert clusters(graph.timeline(story=x.story, top=3, start="2000")) == [row["cluster"] for row in rows]


def test_a_story_is_told_from_all_its_reports_and_no_others(graph):
    answer = graph.after("青川地震", detail=True)
    assert texts(answer) == ["倒塌", "死亡", "抵达", "恢复", "重建"]
    assert [row.planned for row in answer.rows] == [False, False, False, False, True]
    assert all(row.reason and 0 < row.confidence <= 1 and row.text in row.summary for row in answer.rows)
    assert json.loads(json.dumps(asdict(answer)))["rows"][0]["id"] == "quake1#e2"
    assert texts(graph.before("青川地震")) == ["记录"]
    main = graph.timeline("青川地震")
    assert {"记录", "抵达", "恢复"} < set(texts(main))
    assert len({row.sentence for row in main.rows}) == len(main.rows)
    assert graph.timeline("青川地震", newest_first=True).rows == main.rows[::-1]
    assert graph.timeline("青川地震", top=1).rows[0].articles == 3


def test_the_rest_of_the_news_follows_the_story_and_pages_fit_together(graph):
    own = graph.after("青川地震", detail=True).rows
    world = graph.after("青川地震", everything=True, detail=True).rows
    assert world[: len(own)] == own
    assert {"夺得", "通车", "地震", "升空"} < {row.text for row in world[len(own) :]}
    assert not any(row.in_story for row in world[len(own) :])
    for ask in (lambda **page: graph.after("青川地震", everything=True, detail=True, **page), graph.timeline):
        whole = ask().rows
        pages = [ask(limit=4, offset=offset) for offset in range(0, len(whole), 4)]
        assert sum((page.rows for page in pages), ()) == whole
        assert [page.more for page in pages] == [True] * (len(pages) - 1) + [False]


def test_as_of_knows_only_what_had_been_published(graph):
    then = graph.after("青川地震", as_of="2021-03-10", detail=True)
    assert (texts(then), then.taken[0].sources, then.taken[0].articles) == (["倒塌"], (), 1)
    assert texts(graph.timeline(as_of=date(2021, 3, 8))) == ["转运", "发射"]
    assert graph.before("远望二十号发射", as_of="2021-03-14").taken[0].state == "planned"
    assert graph.before("远望二十号发射").taken[0].state == "happened"
    assert texts(graph.timeline(planned=True, as_of="2021-03-09")) == ["发射"]
    assert "地震" in texts(graph.ask("昨天发生了什么", as_of="2021-03-15"))
    for x in ("白河地震", "other-quake#e1"):
        with pytest.raises(NotFoundError, match="published by 2021-03-13"):
            graph.after(x, as_of="2021-03-13")


def test_filters_and_periods(graph):
    assert texts(graph.before("2021-03-10")) == ["记录", "转运"]
    assert texts(graph.after("3月15日")) == texts(graph.timeline(planned=True)) == ["重建"]
    assert {"恢复", "夺得", "通车"} == set(texts(graph.during("2021-03-12")))
    assert len(graph.timeline(start="3月10日", end="2021-03-14", type="disaster").rows) == 2
    assert {row.publisher for row in graph.timeline("青川地震", publisher="云岭日报").rows} == {"云岭日报"}
    assert {row.document for row in graph.timeline(publisher="云岭日报").rows} == {"quake2"}
    assert {row.document for row in graph.timeline(entity="白河县").rows} == {"other-quake"}


def test_one_document(graph):
    assert texts(graph.timeline(document="quake1")) == ["记录", "地震", "倒塌"]
    assert texts(graph.timeline(document="other-quake")) == ["地震", "撤离"]
    for x in ("抵达", "e3", "quake2#e3", "2021-03-12"):
        assert texts(graph.after(x, document="quake2")) == ["重建"]
    assert texts(graph.before("抵达", document="quake2")) == ["死亡", "强震"]
    assert graph.after("other-quake#e3").rows == ()


def test_a_document_beyond_the_window_is_ordered_from_end_to_end(db, written, store):
    text = "".join(f"工人们{'认真' * 20}[检查 other {n}]了{n}号线路。" for n in range(1, 71))
    graph = store(db, written("long", None, text))
    rows = graph.after("long#e1", document="long", limit=200).rows
    assert [row.id for row in rows] == [f"long#e{n}" for n in range(2, 71)]


def test_why_reads_the_same_edges_as_before(graph):
    for x in ("quake1#e1", "quake2#e3"):
        for side, relation in (("before", "BEFORE"), ("after", "AFTER")):
            for row in getattr(graph, side)(x, detail=True).rows:
                order = graph.why(row.id, x)
                assert (order.relation, order.confidence) == (relation, row.confidence)
                assert (order.steps[0].source, order.steps[-1].target) == (row.id, x)
    assert [step.relation for step in graph.why("quake1#e1", "quake2#e1").steps] == ["SAME_AS"]


def test_a_shared_event_orders_what_no_date_or_document_does(db, written, store):
    day = "2021-05-02"
    graph = store(
        db,
        written("a", day, f"今天<p:临江化工厂>[检修 other 1 {day}]。随后<p:临江化工厂>[爆炸 accident 2 {day}]。"),
        written("b", day, f"今天<p:临江化工厂>[爆炸 accident 1 {day}]。随后<a:周边居民>[撤离 move 2 {day}]。"),
    )
    assert texts(graph.before("b#e2")) == ["爆炸", "检修"]
    assert [(step.source, step.relation, step.target) for step in graph.why("a#e1", "b#e2").steps] == [
        ("a#e1", "BEFORE", "a#e2"),
        ("a#e2", "SAME_AS", "b#e1"),
        ("b#e1", "BEFORE", "b#e2"),
    ]
    assert graph.why("居民撤离", "化工厂检修").relation == "AFTER"


def test_bad_questions_name_their_fault(graph):
    for error, message, question in [
        (NotFoundError, "no event with the id quake1#e9", lambda: graph.before("quake1#e9")),
        (NotFoundError, "no document with the id nope", lambda: graph.timeline(document="nope")),
        (NotFoundError, "no story with the id nope", lambda: graph.timeline(story="nope")),
        (NotFoundError, "no event names", lambda: graph.timeline(entity="无名氏")),
        (NotFoundError, "not an event of the document", lambda: graph.before("quake1#e1", document="plan")),
        (UsageError, "empty", lambda: graph.before(" ")),
        (UsageError, "200 characters", lambda: graph.before("震" * 201)),
        (UsageError, "not a date", lambda: graph.before("2021-13-45")),
        (UsageError, "as-of must be a date", lambda: graph.before("地震", as_of="soon")),
        (UsageError, "negative", lambda: graph.before("地震", offset=-1)),
        (UsageError, "at least 1", lambda: graph.timeline(top=0)),
        (UsageError, "type", lambda: graph.timeline(type="quake")),
        (UsageError, "lies after the end", lambda: graph.timeline(start="2022", end="2021")),
        (UsageError, "not a cursor", lambda: graph.changes("soon")),
    ]:
        with pytest.raises(error, match=message):
            question()


def test_words_in_one_brief_of_a_round_up_bring_that_story_and_no_other(graph):
    bridge = graph.event("roundup#e4")
    assert bridge.story != graph.event("roundup#e1").story
    assert texts(graph.timeline("东湖大桥")) == ["通车"]
    assert [hit.story for hit in graph.search("东湖大桥").rows] == [bridge.story]
