import random
import sys
from datetime import datetime

import pytest

from tkg.records import Document, Event
from tkg.times import anchor_on_events, find_times, read_period

PIECES = """
    0 1 2 9 12 24 29 31 60 99 0000 0001 2008 9999 1.5 一 二 两 十 廿
    三十 零 百 千 万 亿 半 几 多 数 年 月 日 号 时 点 分 秒 周 天 个
    小时 世纪 年代 季度 初 底 中旬 前 后 来 上 下 第 最后 每
    近 过去 未来 今天 昨晚 次日 当天 同年 去年 同期 此时 当时 目前 近日 此前
    凌晨 下午 夜里 左右 农历 闰 正月 腊月 除夕 春节 清明节 复活节
    假期 冬天 龙年 唐代 公元 公元前 民国 周末 周三 震后 事发 地震 将于
    至 以来 电 比 的 当地时间 5月12日 2008年 2月29日 - / . : （ ） “ ” 《 》 ， 。 、
""".split()  # noqa: SIM905
PUBLISHED = ["2023-06-14T09:30", "2020-02-29", "0001-01-01", "9999-12-30T23:59:59", None]


@pytest.mark.parametrize("seed", range(5))
def test_any_text_gives_sound_times(seed):
    rng = random.Random(seed)
    for _ in range(500):
        text = "".join(rng.choices([*PIECES, "\n", " "], k=rng.randint(1, 25)))
        published = rng.choice(PUBLISHED)
        times = find_times(text, published, reference=rng.choice(["dynamic", "dynamic", "static", "nearest"]))
        event = Event("e1", 0, 1, "地震", "disaster", "past", linked_time="t1")
        times = anchor_on_events(Document("d", text, published), times, [event])
        read_period(text, published)
        end = 0
        for time in times:
            assert end <= time.start < time.end, text
            assert text[time.start : time.end] == time.text
            assert time.anchor in (None, "published", "e1", *(other.id for other in times if other is not time)), text
            if time.earliest and time.latest:
                assert datetime.fromisoformat(time.earliest) <= datetime.fromisoformat(time.latest), text
            end = time.end


def calls(text):
    """Work counted in calls, which unlike a clock is the same on every run."""
    count = 0

    def counter(*_):
        nonlocal count
        count += 1

    sys.setprofile(counter)
    try:
        find_times(text, "2023-06-14")
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize("unit", ["7", "九", "十", "1.", "一天", "3月", "次日", "“今天", "震后3天", "1年2个月"])
def test_work_grows_with_length_alone(unit):
    calls(unit * 5)
    assert calls(unit * 400) < 4.6 * calls(unit * 100)


@pytest.mark.parametrize("numeral", "8九十万")
def test_a_hundred_thousand_numerals_are_no_time(numeral):
    assert find_times(numeral * 100_000 + "年", "2023-06-14") == []
