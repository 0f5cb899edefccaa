from dataclasses import replace
from pathlib import Path

import pytest
from lxml import etree

from tkg.records import Analysis, Document, Event, Relation
from tkg.timeml import to_timeml
from tkg.times import find_times

SCHEMA = etree.DTD(Path(__file__).with_name("timeml.dtd"))


def fromstring(timeml):
    root = etree.fromstring(timeml)
    SCHEMA.assertValid(root)
    return root


def analysis(text, published="2023-06-14T09:30", triggers=(), relations=()):
    events = tuple(
        Event(f"e{number}", text.index(word), text.index(word) + len(word), word, kind, "past", time=time)
        for number, (word, kind, time) in enumerate(triggers, 1)
    )
    document = Document('a<"&b', text, published, title="<标题>")
    return Analysis(document, tuple(find_times(text, published)), events, relations=relations)


def test_times_events_and_links_are_tagged():
    text = "仓库昨天凌晨起火，次日消防队说火已灭。"
    triggers = [("起火", "disaster", "t1"), ("说", "say", "t2")]
    root = fromstring(
        to_timeml(analysis(text, triggers=triggers, relations=(Relation("e1", "e2", "BEFORE", 0.9, ""),)))
    )
    assert "".join(root.find("TEXT").itertext()) == text
    assert [
        (tag.get("tid"), tag.get("value"), tag.get("mod"), tag.get("anchorTimeID")) for tag in root.iter("TIMEX3")
    ] == [
        ("t0", "2023-06-14T09:30", None, None),
        ("t1", "2023-06-13TMO", "START", "t0"),
        ("t2", "2023-06-14", None, "t1"),
    ]
    assert [(tag.text, tag.get("class")) for tag in root.iter("EVENT")] == [("起火", "OCCURRENCE"), ("说", "REPORTING")]
    assert [(tag.get("eiid"), tag.get("eventID")) for tag in root.iter("MAKEINSTANCE")] == [
        ("ei1", "e1"),
        ("ei2", "e2"),
    ]
    assert [tuple(tag.attrib.values()) for tag in root.iter("TLINK")] == [
        ("l1", "ei1", "t1", "IS_INCLUDED"),
        ("l2", "ei2", "t2", "IS_INCLUDED"),
        ("l3", "ei1", "ei2", "BEFORE"),
    ]


def test_markup_and_control_characters_stay_text():
    text = "</TEXT>&amp;]]>昨天\r\n下雨\x00\ud800"
    root = fromstring(to_timeml(analysis(text, published=None)))
    assert "".join(root.find("TEXT").itertext()) == text[:-2] + "\ufffd\ufffd"
    assert (root.findtext("DOCID"), root.findtext("TITLE")) == ('a<"&b', "<标题>")
    assert [tag.get("value") for tag in root.iter("TIMEX3")] == ["XXXX-XX-XX"]


def test_a_trigger_inside_a_time_keeps_its_tag():
    text = "震后三天通了电。"
    root = fromstring(to_timeml(analysis(text, triggers=[("震", "disaster", None)])))
    assert "".join(root.find("TEXT").itertext()) == text
    assert [tag.tag for tag in root.find("TEXT")] == ["TIMEX3", "EVENT"]


@pytest.mark.parametrize(
    ("text", "status", "polarity", "modality"),
    [
        ("地震没有引发海啸。", "unreal", "NEG", None),
        ("沿岸沒有發生海啸。", "past", "NEG", None),
        ("沿岸尚未观测到海啸。", "unreal", "NEG", None),
        ("地震可能引发海啸。", "unreal", "POS", "IRREALIS"),
        ("没有预警，沿岸发生海啸。", "past", "POS", None),
        ("不少人遭遇海啸。", "past", "POS", None),
    ],
)
def test_what_did_not_happen_is_marked(text, status, polarity, modality):
    read = analysis(text, triggers=[("海啸", "disaster", None)])
    read = replace(read, events=(replace(read.events[0], status=status),))
    instance = fromstring(to_timeml(read)).find("MAKEINSTANCE")
    assert (instance.get("polarity"), instance.get("modality")) == (polarity, modality)


def test_every_kind_of_time_is_valid():
    text = "（本社里斯本13日电）渡轮每天开行，今天停航三小时，近日复航。它2025财年盈利，2月30日检修，公元前206年尚无。"
    root = fromstring(to_timeml(analysis(text, triggers=[("停航", "other", "t4")])))
    assert {tag.get("type") for tag in root.iter("TIMEX3")} == {"DATE", "TIME", "DURATION", "SET"}
