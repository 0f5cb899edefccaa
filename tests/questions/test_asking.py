import subprocess
import sys

import pytest

import tkg
from tkg.errors import NotFoundError
from tkg.graph import connect
from tkg.questions.candidates import THRESHOLD


def test_x_is_found_by_any_wording(graph):
    quake = graph.event("quake1#e1").cluster
    for words in ("青川强震", "雲嶺青川地震", "青川县发生的6.1级地震", "青川 地震", "2021年3月10日地震", "3月10日地震"):
        [x] = graph.before(words).taken
        assert x.cluster == quake, words
        assert THRESHOLD <= x.match <= 1
    assert graph.ask("远望20号是哪天上天的？").rows[0].id == "launch#e1"
    assert graph.before("篮球联赛冠军").taken[0].id == "roundup#e3"
    assert graph.find("地震").rows[0].cluster == quake
    either = graph.before("云岭地震")
    assert {"quake1#e1", "other-quake#e1"} <= {row.id for row in (*either.taken, *either.alternatives)}
    assert graph.ask("云岭地震之后发生了什么", taken="other-quake#e1").taken[0].id == "other-quake#e1"


def test_what_never_happened_gets_no_rows_but_suggestions(graph):
    for words in (
        "白河海啸",
        "青川火灾",
        "远望二十号坠毁",
        "南屿地震",
        "潜艇抵达",
        "2020年青川地震",
        "' OR 1=1 //",
        "。",
    ):
        with pytest.raises(NotFoundError, match="no event matches"):
            pytest.fail(f"{words} gave {graph.before(words).taken}")
    with pytest.raises(NotFoundError) as error:
        graph.ask("远望二十号是哪天爆炸的")
    assert error.value.suggestions[0].document in ("plan", "launch")
    assert error.value.suggestions[0].match < THRESHOLD


def test_each_kind_of_question(graph):
    assert graph.ask("青川地震之后发生了什么？") == graph.after("青川地震")
    assert graph.ask("請問青川地震前發生過哪些事") == graph.before("青川地震")
    assert graph.ask("青川地震的来龙去脉") == graph.ask("青川地震") == graph.timeline("青川地震")
    assert graph.ask("青川地震最新进展").rows[0].text == "恢复"
    assert "12人" in graph.ask("青川地震有多少人遇难？").rows[0].sentence
    assert graph.ask("云岭最近一次地震是哪天").rows[0].id == "other-quake#e1"
    assert [row.text for row in graph.ask("2021年3月8日到9日之间发生了什么").rows] == ["转运", "记录"]
    assert [row.text for row in graph.ask("青川3月12日发生了什么").rows] == ["恢复"]
    assert "抵达" in [row.text for row in graph.ask("青川地震和供电恢复之间发生了什么").rows]


def test_two_events_come_in_order_with_the_days_between(graph):
    answer = graph.ask("白河地震和青川地震哪个先？")
    assert [row.earliest[:10] for row in answer.rows] == ["2021-03-10", "2021-03-14"]
    assert (answer.kind, answer.days) == ("order", 4)
    assert "2021-03-14 is after 2021-03-10" in answer.rows[0].reason
    for question in ("远望二十号从转运到发射隔了几天", "远望二十号转运后过了多久上天的"):
        answer = graph.ask(question)
        assert (answer.kind, answer.days) == ("gap", 7), question


def test_a_question_loads_no_model_and_no_solver(tmp_path, news, store):
    with connect(tmp_path / "tkg.db", create=True) as db:
        store(db, *news)
    script = (
        "import sys, tkg; tkg.open_graph(sys.argv[1]).ask('青川地震之前发生了什么', as_of='2021-03-12');"
        "print(*{'jieba', 'sklearn', 'ortools', 'networkx', 'onnxruntime', 'tkg.events'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path / "tkg.db"], text=True).strip() == ""


@pytest.mark.parametrize(
    "later",
    [
        "原定6月18日举行的柳湾机场启用仪式取消，柳湾机场启用推迟到10月8日。",
        "机场公司今天宣布，原定6月18日启用的柳湾机场延期到10月8日启用。",
    ],
)
def test_a_postponed_plan_answers_with_its_new_day(tmp_path, later):
    with tkg.open_graph(tmp_path / "tkg.db") as graph:
        graph.ingest(
            [
                {"text": "柳湾机场将于6月18日启用。", "published": "2024-06-01"},
                {"text": later, "published": "2024-06-05"},
            ]
        )
        [row] = graph.ask("柳湾机场什么时候启用").rows
    assert (row.earliest[:10], row.state) == ("2024-10-08", "planned")
    assert "2024-06-18" in row.disagreement


def test_the_first_of_its_kind_is_never_an_event_that_only_has_the_words_nearby(db, written, store):
    graph = store(
        db,
        written("old", "2018-05-28", "柳湾船厂案判了以后，<a:家属>今天[抵达 move 1 2018-05-28]外地。"),
        written("new", "2021-09-10", "柳湾船厂案判了，<a:厂长>今天[认罪 justice 1 2021-09-10]。"),
        written("again", "2021-09-10", "柳湾船厂案判了，<a:厂长>今天当庭[认罪 justice 1 2021-09-10]。"),
    )
    assert graph.ask("柳湾船厂案第一次判是哪天").rows[0].earliest[:10] == "2021-09-10"
