import pytest

from tkg.zh.lines import clauses, event_line, headline_line, timeless
from tkg.zh.stances import cue_in, ordinals, toll


@pytest.mark.parametrize(
    ("sentence", "trigger", "line"),
    [
        (
            "望川社6月2日电（记者 某某）砚山隧道在施工期间发生坍塌事故，救援仍在进行。",
            "坍塌",
            "砚山隧道在施工期间发生坍塌事故",
        ),
        (
            "据望川日报报道，市交通局表示，隧道将在年底以前重新开放通行，届时免费。",
            "表示",
            "市交通局表示，隧道将在年底以前重新开放通行",
        ),
        (
            "岚山钢铁集团的董事会在下午开会，随后批准了收购方案。",
            "批准",
            "岚山钢铁集团的董事会在下午开会，随后批准了收购方案",
        ),
    ],
)
def test_a_line_says_who_did_what_without_dateline_or_source(sentence, trigger, line):
    span = sentence.index(trigger), sentence.index(trigger) + len(trigger)
    assert sentence[slice(*event_line(sentence, clauses(sentence), span, [], [], trigger == "表示"))] == line


def test_a_headline_loses_its_column_and_site():
    title = "快讯丨砚山隧道坍塌 四名工人获救_望川新闻网"
    assert title[slice(*headline_line(title))] == "砚山隧道坍塌 四名工人获救"


def test_today_goes_unless_the_line_needs_it():
    assert timeless("法院今天（2日）上午宣判") == "法院宣判"
    assert [timeless(line) for line in ("截至今天已有3人获救", "隧道今日起封闭")] == [
        "截至今天已有3人获救",
        "隧道今日起封闭",
    ]


@pytest.mark.parametrize(
    ("sentence", "change"),
    [
        ("灯会延期至下月举行。", "postponed"),
        ("灯会因暴雨取消。", "cancelled"),
        ("网传灯会踩踏的消息不实。", "denied"),
        ("灯会不会取消。", None),
        ("市民呼吁推迟灯会。", None),
        ("一名男子因散布灯会踩踏谣言被拘留。", None),
    ],
)
def test_cues(sentence, change):
    assert getattr(cue_in(sentence), "change", None) == change


def test_tolls_and_ordinals():
    assert [toll(line) for line in ("已致12人遇难", "致三死五伤", "遇难人数升至30人", "5人被判死刑")] == [
        12,
        3,
        30,
        None,
    ]
    assert ordinals("第三轮谈判") == ordinals("第3轮谈判") != ordinals("首轮谈判")
