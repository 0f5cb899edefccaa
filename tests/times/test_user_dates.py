import subprocess
import sys

import pytest

from tkg.times import read_period, read_stamp


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("2011", "2011-01-01", "2011-12-31"),
        ("2011-07", "2011-07-01", "2011-07-31"),
        (" 2011-07-23 ", "2011-07-23", "2011-07-23"),
        ("2011-Q3", "2011-07-01", "2011-09-30"),
        ("2011-W29", "2011-07-18", "2011-07-24"),
        ("2011-07-23/2011-08", "2011-07-23", "2011-08-31"),
        ("2011/7/23", "2011-07-23", "2011-07-23"),
        ("2011年7月23日至25日", "2011-07-23", "2011-07-25"),
        ("从2011年到2013年期间", "2011-01-01", "2013-12-31"),
        ("去年春节", "2022-02-01", "2022-02-01"),
        ("12月", "2022-12-01", "2022-12-31"),
        ("最近三天", "2023-06-11", "2023-06-14"),
        ("3月以来", "2023-03-01", "2023-06-14"),
    ],
)
def test_reads_a_period(text, first, last):
    period = read_period(text, "2023-06-14")
    assert (period.earliest, period.latest) == (f"{first}T00:00:00", f"{last}T23:59:59")


@pytest.mark.parametrize(
    "text",
    ["", "山区地震", "2011年的地震", "2011-02-30", "2011-13", "2013/2011", "三天", "每天", "昨天", "0000", "9" * 500],
)
def test_anything_else_is_no_period(text):
    assert read_period(text) is None


@pytest.mark.parametrize(
    ("call", "unwanted"),
    [
        ("read_period('2011-07')", "tkg.zh.timex.parser opencc"),
        ("find_times('昨天下雨', '2023-06-14')", "rjieba sklearn numpy ortools networkx ladybug neo4j lunar_python"),
    ],
)
def test_it_stands_alone(call, unwanted):
    code = f"import sys, tkg.times; tkg.times.{call}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "tkg.times.periods" in loaded
    assert not set(unwanted.split()) & set(loaded)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("发布时间：2022年4月19日（周二）晚上九点半", "2022-04-19T21:30:00"),
        ("2022年4月19日晚上1点", "2022-04-20T01:00:00"),
        ("北京时间22年4月19日8时", "2022-04-19T08:00:00+08:00"),
        ("2022/4/19 上午 12:05:00", "2022-04-19T00:05:00"),
        ("民國111年4月19日", "2022-04-19"),
        ("4月19日", None),
        ("2022年4月", None),
        ("2022年4月19日至20日", None),
    ],
)
def test_a_time_stamp_is_one_whole_date(text, expected):
    stamp = read_stamp(text)
    assert (stamp and stamp.isoformat()) == expected
