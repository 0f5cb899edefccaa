import pytest

from tkg.zh.briefs import briefs
from tkg.zh.questions import FORMS, read_question


@pytest.mark.parametrize(
    ("question", "form", "reading"),
    [
        ("青川地震之前发生了什么？", "before", ("青川地震",)),
        ("请问在青川地震以前，都发生过哪些事情呢", "before", ("青川地震",)),
        ("大桥通车前有什么新闻", "before", ("大桥通车",)),
        ("青川地震后发生了什么", "after", ("青川地震",)),
        ("青川地震之后", "after", ("青川地震",)),
        ("自然灾害之后发生了什么", "after", ("自然灾害",)),
        ("运动会期间发生了什么", "during", ("运动会",)),
        ("青川地震时发生了什么", "during", ("青川地震",)),
        ("青川地震是什么时候？", "when", ("青川地震",)),
        ("青川地震是什么时候发生的", "when", ("青川地震",)),
        ("青川地震发生在哪一天", "when", ("青川地震",)),
        ("东湖大桥何时通车", "when", ("东湖大桥通车",)),
        ("地震和火灾哪个先发生？", "which", ("地震", "火灾")),
        ("地震与火灾，哪一个更早", "which", ("地震", "火灾")),
        ("地震和火灾谁先谁后", "which", ("地震", "火灾")),
        ("地震发生在火灾之前还是之后", "which", ("地震", "火灾")),
        ("共和党集会和火灾哪个先", "which", ("共和党集会", "火灾")),
        ("地震和火灾之间发生了什么", "between", ("地震", "火灾")),
        ("2021年3月发生了什么", "what", ("2021年3月",)),
        ("上周有哪些大事？", "what", ("上周",)),
        ("青川地震的来龙去脉", "what", ("青川地震",)),
    ],
)
def test_forms(question, form, reading):
    read = read_question(question)
    assert read.form == form
    assert reading in read.readings


@pytest.mark.parametrize(
    "question", ["你好", "为什么会地震", "地震哪个先", "之前发生了什么", "今天天气怎么样", "what happened"]
)
def test_other_questions_are_not_read(question):
    assert read_question(question) is None


def test_every_form_that_is_shown_can_be_read():
    assert all(map(read_question, FORMS))


@pytest.mark.parametrize(
    "parts",
    [
        ["青川县发生地震。\n地震波及邻省。\n救援队连夜出发。\n随后，道路重新开放。"],
        ["青川县发生地震。\n", "北港队夺得篮球联赛冠军。\n", "东湖市一家商场起火，两人受伤。"],
        ["青川县发生地震。\n", "青川新桥通车\n青川新桥今天通车。"],
        ["一行没有写完\n下一行接着写。"],
    ],
)
def test_a_round_up_is_cut_into_briefs(parts):
    text = "".join(parts)
    assert [text[start:end] for start, end in briefs("", text)] == parts
