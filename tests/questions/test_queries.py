import json
import subprocess
import sys
from dataclasses import asdict

import pytest

from tkg.errors import NotFoundError, UsageError
from tkg.questions import after, ask, before, during, event, find, timeline, why


def texts(answer):
    return [row.text for row in answer.rows]


def test_a_story_is_told_from_all_its_reports_and_no_others(graph):
    answer = after(graph, "青川地震")
    [x] = answer.taken
    assert (x.id, x.earliest) == ("quake1#e1", "2021-03-10T00:00:00")
    assert [source.document for source in x.sources] == ["quake2", "roundup"]
    assert texts(answer) == ["倒塌", "死亡", "抵达", "恢复", "重建"]
    assert [row.planned for row in answer.rows] == [False, False, False, False, True]
    assert all(row.reason and 0 < row.confidence <= 1 and row.text in row.sentence for row in answer.rows)
    assert json.loads(json.dumps(asdict(answer)))["rows"][0]["id"] == "quake1#e2"
    assert texts(before(graph, "青川地震")) == ["记录"]
    assert texts(timeline(graph, "青川地震")) == ["记录", "地震", "倒塌", "死亡", "抵达", "恢复", "重建"]
    assert texts(after(graph, "quake2#e1")) == texts(answer)
    assert [source.document for source in event(graph, "quake2#e1").sources] == ["quake1", "roundup"]

    world = after(graph, "青川地震", everything=True).rows
    assert world[:5] == answer.rows
    assert [row.text for row in world[5:]] == ["夺得", "通车", "地震", "撤离", "升空", "进入"]
    assert not any(row.in_story for row in world[5:])
    pages = [after(graph, "青川地震", everything=True, limit=4, offset=offset) for offset in (0, 4, 8)]
    assert sum((page.rows for page in pages), ()) == world
    assert [page.more for page in pages] == [True, True, False]


def test_x_is_found_by_any_wording_and_never_by_the_nearest_thing(graph):
    for words in ("青川强震", "雲嶺青川地震", "青川县发生的6.1级地震", "青川 地震", "2021年3月10日地震"):
        assert before(graph, words).taken[0].id == "quake1#e1", words
    assert before(graph, "远望20号发射").taken[0].id == "launch#e1"
    assert before(graph, "篮球联赛冠军").taken[0].id == "roundup#e3"
    assert [row.id for row in find(graph, "地震").rows] == ["quake1#e1", "other-quake#e1"]
    assert [row.id for row in before(graph, "云岭地震").alternatives] == ["other-quake#e1"]
    for words in (
        "东湖地震",
        "白河海啸",
        "青川火灾",
        "远望二十一号发射",
        "远望二号发射",
        "2020年青川地震",
        "' OR 1=1 //",
        "。",
    ):
        with pytest.raises(NotFoundError, match="no event matches"):
            before(graph, words)


def test_as_of_knows_only_what_had_been_published(graph):
    assert texts(after(graph, "青川地震", as_of="2021-03-10")) == ["倒塌"]
    assert after(graph, "青川地震", as_of="2021-03-10").taken[0].sources == ()
    assert texts(timeline(graph, as_of="2021年3月8日")) == ["转运", "发射"]
    assert before(graph, "远望二十号发射", as_of="2021-03-14").taken[0].planned
    assert not before(graph, "远望二十号发射").taken[0].planned
    assert texts(before(graph, "远望二十号发射")) == ["转运"]
    assert texts(ask(graph, "昨天发生了什么", as_of="2021-03-15")) == ["地震", "撤离"]
    for x in ("白河地震", "other-quake#e1"):
        with pytest.raises(NotFoundError, match="published by 2021-03-13"):
            after(graph, x, as_of="2021-03-13")


def test_one_document_and_periods(graph):
    assert texts(timeline(graph, document="quake1")) == ["记录", "地震", "倒塌"]
    assert texts(timeline(graph, document="other-quake")) == ["地震", "撤离"]
    for x in ("抵达", "e3", "quake2#e3", "2021-03-12"):
        assert texts(after(graph, x, document="quake2")) == ["重建"]
    assert texts(before(graph, "抵达", document="quake2")) == ["死亡", "强震"]
    assert texts(before(graph, "2021-03-10")) == ["记录", "转运"]
    assert texts(after(graph, "2021年3月15日")) == ["重建"]
    assert set(texts(during(graph, "2021-03-12"))) == {"恢复", "夺得", "通车"}
    assert texts(timeline(graph, start="2021-03-10", end="2021-03-14", type="disaster")) == ["地震", "地震"]
    assert after(graph, "other-quake#e3").rows == ()


def test_bad_questions_name_their_fault(graph):
    for error, message, question in [
        (NotFoundError, "no event with the id quake1#e9", lambda: before(graph, "quake1#e9")),
        (NotFoundError, "no document with the id nope", lambda: timeline(graph, document="nope")),
        (NotFoundError, "not an event of the document", lambda: before(graph, "quake1#e1", document="plan")),
        (UsageError, "empty", lambda: before(graph, " ")),
        (UsageError, "200 characters", lambda: before(graph, "震" * 201)),
        (UsageError, "not a date", lambda: before(graph, "2021-13-45")),
        (UsageError, "as-of must be a date", lambda: before(graph, "地震", as_of="soon")),
        (UsageError, "negative", lambda: before(graph, "地震", offset=-1)),
        (UsageError, "unknown event type", lambda: timeline(graph, type="quake")),
        (UsageError, "lies after the end", lambda: timeline(graph, start="2022", end="2021")),
        (UsageError, "X和Y哪个先", lambda: ask(graph, "你好吗？")),
    ]:
        with pytest.raises(error, match=message):
            question()


def test_ask(graph):
    assert ask(graph, "青川地震之后发生了什么？") == after(graph, "青川地震")
    assert ask(graph, "請問青川地震前發生過哪些事") == before(graph, "青川地震")
    assert ask(graph, "青川地震的经过") == timeline(graph, "青川地震")
    assert ask(graph, "远望二十号是什么时候发射的？").rows[0].earliest == "2021-03-15T00:00:00"
    first, second = ask(graph, "白河地震和青川地震哪个先？").rows
    assert (first.document, second.document) == ("quake1", "other-quake")
    assert "2021-03-14 is after 2021-03-10" in first.reason
    assert texts(ask(graph, "青川地震和供电恢复之间发生了什么")) == ["倒塌", "死亡", "抵达"]
    assert texts(ask(graph, "2021年3月8日到9日之间发生了什么")) == ["转运", "记录"]


def test_a_shared_event_orders_what_no_date_or_document_does(db, written, store):
    store(
        db,
        written("a", "2021-05-02", "<p:临江化工厂>管道[泄漏 accident 1]，随后<p:临江化工厂>[爆炸 accident 2]。"),
        written("b", "2021-05-02", "<p:临江化工厂>[爆炸 accident 1]后，<a:周边居民>[撤离 move 2]。"),
    )
    assert texts(before(db, "b#e2")) == ["爆炸", "泄漏"]
    assert "a#e2" in before(db, "b#e2").rows[1].reason
    order = why(db, "a#e1", "b#e2")
    assert order.relation == "BEFORE"
    assert [(step.source, step.relation, step.target) for step in order.steps] == [
        ("a#e1", "BEFORE", "a#e2"),
        ("a#e2", "SAME_AS", "b#e1"),
        ("b#e1", "BEFORE", "b#e2"),
    ]
    assert why(db, "居民撤离", "管道泄漏").relation == "AFTER"
    assert why(db, "a#e2", "b#e1").relation == "OVERLAP"


def test_reports_that_disagree_say_so(db, written, store):
    store(
        db,
        written(
            "a", "2021-05-02", "<p:临江化工厂>[起火 disaster 1]，随后<p:临江化工厂>[爆炸 accident 2]，3人[死亡 die 3]。"
        ),
        written(
            "b", "2021-05-02", "<p:临江化工厂>[爆炸 accident 1]，随后<p:临江化工厂>[起火 disaster 2]，5人[死亡 die 3]。"
        ),
        written("c", "2021-06-09", "<p:金沙号客轮>7日[沉没 accident 1 2021-06-07]。"),
        written("d", "2021-06-09", "<p:金沙号客轮>8日[沉没 accident 1 2021-06-08]。"),
    )
    rows = [*before(db, "化工厂爆炸").rows, *after(db, "化工厂爆炸").rows]
    [fire] = [row for row in rows if row.text == "起火"]
    assert "puts it" in fire.disagreement
    assert fire.confidence < 0.6
    assert {row.disagreement for row in rows if row.text == "死亡"} == {"b#e3 says “5人死亡”", "a#e3 says “3人死亡”"}
    assert why(db, "a#e1", "a#e2").disagreement
    assert "dates it to 2021-06-07" in before(db, "金沙号沉没").taken[0].disagreement


def test_a_timeline_keeps_the_order_that_another_report_gives(db, written, store):
    store(
        db,
        written("a", "2021-05-03", "<l:青川县>2日[地震 disaster 1 2021-05-02]，造成6人[死亡 die 2 2021-05-02]。"),
        written("b", "2021-05-02", "<l:青川县>今天[地震 disaster 1 2021-05-02]。"),
        written("c", "2021-05-02", "<l:青川县>今天[地震 disaster 1]，道路[中断 damage 2]。"),
    )
    for answer in timeline(db, "青川地震"), timeline(db):
        assert texts(answer)[0] == "地震"
        assert sorted(texts(answer)[1:]) == ["中断", "死亡"]


def test_talk_of_an_event_neither_names_it_nor_dates_it(db, written, store):
    store(
        db,
        written("a", "2021-08-01", "北港亚运会[开幕式 hold 1 2021-08-01]今天完成彩排。"),
        written("b", "2021-08-09", "亚洲运动会8日在北港[开幕 hold 1 2021-08-08]。"),
        written("c", "2021-08-10", "今天是北港亚运会[开幕 hold 1 2021-08-10]两天后的比赛日。"),
        written(
            "d", "2021-08-10", "各方反对南屿[加入 policy 1]联盟。北京时间今天，南屿发生[地震 disaster 2 2021-08-10]。"
        ),
    )
    assert find(db, "北港亚运会开幕").rows[0].id == "b#e1"
    for words in ("南屿加入联盟", "北京地震"):
        with pytest.raises(NotFoundError):
            find(db, words)


def test_a_long_answer_opens_with_main_events_of_many_reports(db, written, store):
    details = "".join(f"第{number}组[表示 say 3]关切。" for number in range(12))
    store(
        db,
        written("first", "2021-07-01", "<l:南屿>今天发生[海啸 disaster 1 2021-07-01]。"),
        *(
            written(f"day{n}", f"2021-07-1{n}", f"南屿海啸第{n}批物资[抵达 move 2 2021-07-1{n}]。{details}")
            for n in range(8)
        ),
    )
    rows = after(db, "南屿海啸", limit=30).rows
    assert [row.document for row in rows if row.text == "抵达"] == [f"day{n}" for n in range(8)]


def test_a_document_beyond_the_window_is_ordered_from_end_to_end(db, written, store):
    store(
        db, written("long", None, "".join(f"工人们{'认真' * 20}[检查 other {n}]了{n}号线路。" for n in range(1, 121)))
    )
    assert [row.id for row in after(db, "long#e1", document="long", limit=200).rows] == [
        f"long#e{n}" for n in range(2, 121)
    ]
    assert why(db, "long#e1", "long#e120").relation == "BEFORE"


def test_a_question_loads_no_heavy_library(tmp_path, news, store):
    from tkg.graph import connect

    with connect(tmp_path / "tkg.db", create=True) as db:
        store(db, *news)
    script = (
        "import sys; from tkg.graph import connect; from tkg import questions;"
        "questions.before(connect(sys.argv[1]), '青川地震');"
        "print(*{'rjieba', 'sklearn', 'ortools', 'networkx', 'tkg.times'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path / "tkg.db"], text=True).strip() == ""
