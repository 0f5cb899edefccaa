"""Which words of a revised text are the corrected event's. In each text, ＊ stands before them."""

import pytest

import tkg
from tkg.corrections.anchors import anchors_of, locate
from tkg.records import Analysis, Document, Event

BLAST = "3月2日，望川市一家化工厂发生＊爆炸。救援队随后抵达。"
TWO = "3月2日，东区一号仓库发生＊爆炸。3月2日，东区二号仓库发生爆炸。"
TWICE = "东区仓库清晨起火。随后发生＊爆炸。西区油库夜间漏油。随后发生爆炸。"


def analysis(marked):
    text, start = marked.replace("＊", ""), marked.find("＊")
    events = (Event("e1", start, start + 2, text[start : start + 2], "accident", "past"),) if start >= 0 else ()
    return Analysis(Document("d", text, "2024-03-12"), tuple(tkg.find_times(text, "2024-03-12")), events)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (BLAST, BLAST),
        (BLAST, "（更新）警方通报如下。" + BLAST),
        (BLAST, "3月2日上午，望川市一家化工厂突然发生＊爆炸，造成3人受伤。"),
        (BLAST, "3月2日，望川市化工厂发生＊爆炸。"),
        (BLAST, "３月２日，望川市一家化工廠發生＊爆炸。"),
        (BLAST, "2019年6月8日，邻县一座煤矿曾发生爆炸。" + BLAST),
        (BLAST, "2019年6月8日，望川市一家化工厂发生爆炸。" + BLAST),
        ("3月2日，望川市恒原化工厂一座储罐发生＊爆炸。", "3月2日，望川市恒源化工厂一座储罐发生＊爆炸。"),
        ("这起火灾已经造成3人＊死亡。", "这起火灾已经造成15人＊死亡。"),
        (TWO, "3月2日，东区二号仓库发生爆炸。3月2日，东区一号仓库发生＊爆炸。"),
        (TWICE, TWICE),
        (TWICE, "警方通报。" + TWICE),
        (TWICE, "东区仓库清晨起火。随后发生＊爆炸。"),
        # The words are gone, though the same word tells of another event.
        (BLAST, "3月2日，望川市一家化工厂起火。救援队随后抵达。2019年6月8日，邻县一座煤矿曾发生爆炸。"),
        (BLAST, "2019年6月8日，望川市一家化工厂发生爆炸。"),
        (BLAST, "3月2日，落霞港一家化工厂发生爆炸。"),
        (BLAST, "3月2日，望川市一家化工厂起火，没有发生爆炸。"),
        (BLAST, "3月2日，望川市一家化工厂未发生爆炸。"),
        (BLAST, "3月2日，望川市另一家化工厂也发生爆炸。"),
        (BLAST, "望川市一家化工厂此前曾发生爆炸。"),
        (BLAST, "爆炸。"),
        (TWO, "3月2日，东区二号仓库发生爆炸。"),
        (TWICE, "东区仓库清晨起火。西区油库夜间漏油。随后发生爆炸。"),
        ("东区仓库清晨起火。随后发生＊爆炸。", "西区油库夜间漏油。随后发生爆炸。"),
    ],
)
def test_a_correction_follows_its_own_event_and_no_other(old, new):
    corrected, revised = analysis(old), analysis(new)
    expected = [(event.start, event.end) for event in revised.events] or [None]
    assert locate(anchors_of(corrected, corrected.events), revised) == expected
