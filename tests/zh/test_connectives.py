import re

import pytest

from tkg.zh.connectives import find_connective


def found(marked):
    (a, b), (c, d) = (match.span() for match in re.finditer(r"\[.+?\]", marked))
    text = re.sub(r"[][]", "", marked)
    connective = find_connective(text, (a, b - 2), (c - 2, d - 4))
    return connective and (text[slice(*connective.span)], connective.relation)


@pytest.mark.parametrize(
    ("marked", "word", "relation"),
    [
        ("[冰雹]造成果园[减产]。", "造成", "BEFORE"),
        ("两车[相撞]致一人[受伤]。", "致", "BEFORE"),
        ("他[下车]后[报警]。", "后", "BEFORE"),
        ("船只[靠岸]。随后，乘客[离船]。", "随后", "BEFORE"),
        ("由于[停电]，演出[取消]。", "由于", "BEFORE"),
        ("演出[取消]，是因为剧场[停电]。", "因为", "AFTER"),
        ("[起飞]前，机组[检查]了客舱。", "前", "AFTER"),
        ("他宣布[退役]。此前他曾[夺冠]。", "此前", "AFTER"),
        ("[访问]期间，双方[签约]。", "期间", "OVERLAP"),
    ],
)
def test_finds_the_word_and_its_order(marked, word, relation):
    assert found(marked) == (word, relation)


@pytest.mark.parametrize(
    "marked",
    [
        "他[参观]了后勤基地并[讲话]。",
        "各队[抵达]，先后[登场]。",
        "会议[开幕]，各方一致[通过]章程。",
        "他[抵达]会场并致辞[欢迎]来宾。",
        "展会[闭幕]。由于[降雨]，道路湿滑。",
        "专家[分析]原因并[通报]结果。",
    ],
)
def test_leaves_look_alikes_alone(marked):
    assert found(marked) is None
