"""What the shipped feature model makes of plain cases."""

import pytest

from tkg.events.models import load_model
from tkg.records import Document
from tkg.times import find_times

PUBLISHED = "2024-06-12T20:00"
FIRE = "6月10日凌晨，临江市一家仓库发生火灾，造成3人受伤。消防人员随后赶到现场。目前，火灾原因正在调查。"


@pytest.fixture(scope="module")
def read():
    reader = load_model("features").reader

    def run(text, *given):
        spans = tuple((text.index(word), text.index(word) + len(word)) for word in given) or None
        times = find_times(text, PUBLISHED)
        events, candidates, _ = reader.read(Document("d", text, PUBLISHED, triggers=spans), times)
        return events, {time.id: time.value for time in times}, candidates

    return run


def test_triggers_carry_the_meaning_and_light_verbs_give_way(read):
    events, _, _ = read(FIRE)
    found = {event.text: event.type for event in events}
    assert found.items() >= {"火灾": "disaster", "受伤": "injure", "赶到": "move", "调查": "justice"}.items()
    assert not found.keys() & {"发生", "造成"}


def test_slogans_and_aims_are_no_events(read):
    text = "要坚持稳中求进，推动高质量发展，加强基层治理，不断提升服务水平，确保各项任务落到实处，奋力开创新局面。"
    assert len(read(text)[0]) <= 1


@pytest.mark.parametrize(
    ("text", "trigger", "status"),
    [
        ("两国外长昨天在首都举行了会谈。", "会谈", "past"),
        ("两国外长将于下周在首都举行会谈。", "会谈", "future"),
        ("目前，救援工作仍在进行中。", "救援", "ongoing"),
        ("这起事故没有造成人员伤亡。", "伤亡", "unreal"),
    ],
)
def test_status(read, text, trigger, status):
    assert read(text, trigger)[0][0].status == status


def test_arguments_are_whole_phrases(read):
    (event,), _, _ = read("昨天，法国总统在巴黎会见了德国总理。", "会见")
    assert {arg.role: arg.text for arg in event.args} == {"agent": "法国总统", "patient": "德国总理", "place": "巴黎"}


def test_a_time_is_carried_over_into_the_next_sentence(read):
    events, values, _ = read("6月10日，一辆客车在山路上侧翻。事故造成5人受伤。", "侧翻", "受伤")
    assert [values.get(event.linked_time) for event in events] == ["2024-06-10", "2024-06-10"]


def test_a_later_mention_points_to_the_first(read):
    events, _, _ = read("昨天，两辆货车在高速公路上追尾。这起事故造成一人死亡。", "追尾", "事故", "死亡")
    assert [event.same_as for event in events] == [None, "e1", None]


def test_a_cause_comes_before_its_effect_and_dates_overrule_text_order(read):
    (caused,) = read("工厂昨天发生爆炸，造成两人死亡。", "爆炸", "死亡")[2]
    (dated,) = read("新大桥6月11日通车。该桥于2019年3月开工。", "通车", "开工")[2]
    assert caused.before == max(caused.probabilities)
    assert dated.after == max(dated.probabilities)


def test_traditional_text_gives_the_same_events_in_its_own_spelling(read):
    simple, traditional = read("工厂昨天发生爆炸，两人受伤。")[0], read("工廠昨天發生爆炸，兩人受傷。")[0]
    assert [(e.start, e.type, e.status) for e in simple] == [(e.start, e.type, e.status) for e in traditional]
    assert [event.text for event in traditional] == ["爆炸", "受傷"]
