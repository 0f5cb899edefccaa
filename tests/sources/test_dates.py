from datetime import UTC, date, datetime

import pytest

from tkg.errors import InputError, UsageError
from tkg.sources import SourceOptions, parse_published

EVENING = [
    "2022-04-19T21:30", "2022-04-19 21:30:00", "2022-04-19T13:30:00Z", "2022-04-19T13:30:00.000+00:00",
    "2022-04-19 21:30:00 +0800", "2022-04-19 21:30:00 +0800 CST", "2022-04-19 13:30 UTC", "2022-04-19 21:30 GMT+8",
    "2022-04-19t13:30:00z", "20220419T213000", "2022-04-19T21:30:00+08:00[Asia/Shanghai]",
    "Tue, 19 Apr 2022 13:30:00 GMT", "Tue, 19 Apr 2022 21:30:00 CST", "Tue, 19 Apr 2022 21:30:00",
    "Tue, 19 Apr 2022 22:30:00+0900", "Tue,19 Apr 22 09:30 EDT", "Tue, 19 Apr 2022 13:30:00 -0000",
    "Tue, 19 Apr 2022 21:30:00 +0800 (CST)", "TUE, 19 APR 2022 21:30:00 +0800", "Tue,19-Apr-2022 13:30:00 GMT",
    "Tue Apr 19 21:30:00 CST 2022", "Tue Apr 19 21:30:00 +0800 2022", "April 19, 2022 at 9:30 p.m.",
    "Tue Apr 19 2022 21:30:00 GMT+0800 (中国标准时间)", "星期二, 19 四月 2022 21:30:00 +0800",
    "2022年4月19日 21:30", "2022年04月19日21:30", "2022年4月19日21时30分", "2022年4月19日 星期二 晚上9点30分",
    "2022年4月19日晚上九点半", "2022年4月19日（周二）21：30", "２０２２年４月１９日　２１：３０",
    "发布时间：2022-04-19 21:30", "北京时间2022年4月19日21:30", "2022/4/19 21:30", "2022/4/19 下午 09:30:00",
    "2022.04.19 21:30", "4/19/2022 9:30 PM", "19/04/2022 21:30", "4/19/22 21:30", "民國111年4月19日 21:30",
    "202204192130", "20220419213000", 20220419213000, 1650375000, "1650375000", 1650375000000, 1650375000.0,
    44670.8958333333, "44670.89583", datetime(2022, 4, 19, 21, 30), datetime(2022, 4, 19, 13, 30, tzinfo=UTC),
]  # fmt: skip
DAY = [
    "2022-04-19", "2022/4/19", "2022.4.19", "2022年4月19日", "2022 年 4 月 19 号", "二〇二二年四月十九日",
    "22年4月19日", "20220419", 20220419, 44670, "19-Apr-22", "Apr 19, 2022", "19th April 2022", "19.04.2022",
    " 2022-04-19 ", date(2022, 4, 19),
]  # fmt: skip


@pytest.mark.parametrize("written", EVENING)
def test_spellings_of_one_evening(written):
    assert parse_published(written) == "2022-04-19T21:30"


@pytest.mark.parametrize("written", DAY)
def test_spellings_of_one_day(written):
    assert parse_published(written) == "2022-04-19"


@pytest.mark.parametrize(
    ("written", "zone", "expected"),
    [
        ("Mon, 18 Apr 2022 22:10:05 GMT", "Asia/Shanghai", "2022-04-19T06:10:05"),
        ("Tue, 19 Apr 2022 06:10:00 CST", "UTC", "2022-04-18T22:10"),
        ("2022-04-19 06:10", "America/New_York", "2022-04-19T06:10"),
        (1650375000, "America/New_York", "2022-04-19T09:30"),
        ("2022-04-19 24:00", "Asia/Shanghai", "2022-04-20T00:00"),
        ("2022/4/19 上午12:05", "Asia/Shanghai", "2022-04-19T00:05"),
        ("2022/4/19 12:05 PM", "Asia/Shanghai", "2022-04-19T12:05"),
        ("2022年4月19日晚上1点", "Asia/Shanghai", "2022-04-20T01:00"),
        ("2022年4月19日 13:30 GMT", "Asia/Shanghai", "2022-04-19T21:30"),
        ("2022年4月19日 22:30 (GMT+9)", "Asia/Shanghai", "2022-04-19T21:30"),
        ("05/05/2022", "Asia/Shanghai", "2022-05-05"),
    ],
)
def test_clocks_and_zones(written, zone, expected):
    assert parse_published(written, zone) == expected


@pytest.mark.parametrize("written", ["04/05/2022", "4.5.2022 10:00", "22/4/19", "2022041921"])
def test_two_readings_get_a_message(written):
    with pytest.raises(InputError, match=r"ambiguous: .+ or "):
        parse_published(written)


@pytest.mark.parametrize(
    "written",
    [
        "昨天", "3小时前", "4月19日", "2022-04", "2022", 2022, "2022-02-30", "2022-04-19 25:00", "21:30", 0, True,
        "2022-04-19 21:30 XYZ", "0001-01-01T00:00:00Z", "Thu, 01 Jan 1970 00:00:00 GMT", "2022-04-19至2022-04-20",
        "1970-01-01 08:00:00", "2.02204E+13", float("inf"), [2022, 4, 19], "9" * 500,
    ],
)  # fmt: skip
def test_nothing_is_guessed(written):
    with pytest.raises(InputError, match="cannot read the publication date"):
        parse_published(written)


@pytest.mark.parametrize(
    "options",
    [{"zone": "Mars/Olympus"}, {"zone": ""}, {"published": "soon"}, {"encoding": "base64"}, {"format": "pdf"}],
)
def test_bad_options_are_usage_errors(options):
    with pytest.raises(UsageError):
        SourceOptions(**options)
