"""Times in running text, published on Wednesday 14 June 2023."""

from datetime import date, datetime

import pytest

from tkg.errors import UsageError
from tkg.times import find_times

NOW = "2023-06-14T21:00"


def values(text, published=NOW, **options):
    return [time.value for time in find_times(text, published, **options)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("考试在7日至9日进行。", "2023-06-07 2023-06-09"),
        ("检修将从6月29日持续到2日。", "2023-06-29 2023-07-02"),
        ("封航期是2022年11月至3月。", "2022-11 2023-03"),
        ("明晚7点到10点限行。", "2023-06-15T19:00 2023-06-15T22:00"),
        ("今晚11点至2点施工。", "2023-06-14T23:00 2023-06-15T02:00"),
        ("下周五至周一闭馆。", "2023-06-23 2023-06-26"),
        ("1—11月产量同比增长。", "2022-01 2022-11"),
        ("2021年1-4月产量上升。", "2021-01 2021-04"),
        ("他1997-2000年在任。", "1997 2000"),
        ("本周一到周四限行。", "2023-06-12 2023-06-15"),
        ("2016—2019年连续丰收。", "2016 2019"),
        ("上月3日和8日各停电一次。", "2023-05-03 2023-05-08"),
    ],
)
def test_the_end_of_a_range_inherits_from_its_start(text, expected):
    assert values(text) == expected.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("渔船2016年12月31日离港，次日返航，同年秋天被卖掉。", "2016-12-31 2017-01-01 2017-FA"),
        ("他2009年4月2日入院，两周后出院，昨天再次入院。", "2009-04-02 2009-04-16 2023-06-13"),
        ("仓库12日晚8时起火，9时40分火势受控。", "2023-06-12T20:00 2023-06-12T21:40"),
        ("仓库12日23时起火，凌晨3时被扑灭。", "2023-06-12T23:00 2023-06-13T03:00"),
        ("2012年7月21日暴雨成灾。23日积水退去。", "2012-07-21 2012-07-23"),
        ("工程2015年开工，9月完成桩基。", "2015 2015-09"),
        ("4月产量为八万吨，比上月增加，比去年同期减少。", "2023-04 2023-03 2022-04"),
        ("北京时间13日6时（当地时间18时）开赛。", "2023-06-13T06:00 2023-06-13T18:00"),
        ("昨晚（6月13日）9点开演。", "2023-06-13TEV 2023-06-13 2023-06-13T21:00"),
        ("警方13日说，嫌犯10日已出境。检方当天表示将追查。", "2023-06-13 2023-06-10 2023-06-13"),
        ("2001年5月8日，他对工人说：“我们明天一定能复工。”", "2001-05-08 2001-05-09"),
        ("他对工人说：“我们明天一定能复工。”", "2023-06-15"),
    ],
)
def test_the_local_reference_moves_with_the_story(text, expected):
    assert values(text) == expected.split()


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("13日9时，大坝出现渗漏。该坝2008年曾加固。15时，渗漏被堵住。", "2023-06-13T15:00"),
        ("13日，大坝出现渗漏。该坝2008年3月5日完成加固。坝高三十米。\n当晚，渗漏被堵住。", "2023-06-13TEV"),
        ("13日，大坝出现渗漏。该坝2008年3月5日完成加固。14日，专家到场。", "2023-06-14"),
        ("这座2008年建成的桥6月12日垮塌。", "2023-06-12"),
        ("这座桥建于2008年，三天前垮塌。", "2023-06-11"),
    ],
)
def test_background_does_not_drag_the_main_story(text, last):
    assert values(text)[-1] == last


def test_a_local_time_names_its_anchor():
    times = find_times("船2016年3月1日离港，次日返航，昨天退役。", NOW)
    assert [(time.id, time.reference, time.anchor) for time in times] == [
        ("t1", "explicit", None),
        ("t2", "local", "t1"),
        ("t3", "global", "published"),
    ]


def test_a_reference_too_coarse_gives_bounds_and_no_value():
    time = find_times("船2016年3月离港，次日返航。", NOW)[-1]
    assert (time.value, time.earliest, time.latest) == (None, "2016-03-02T00:00:00", "2016-04-01T23:59:59")


def test_the_baselines_use_one_rule_for_every_time():
    text = "船2016年3月1日离港，次日返航，昨天退役。"
    assert values(text, reference="static") == ["2016-03-01", "2023-06-15", "2023-06-13"]
    assert values(text, reference="nearest") == ["2016-03-01", "2016-03-02", "2016-03-01"]


def test_a_dateline_outranks_a_later_publication():
    assert values("本社宁波6月12日电 港区今天恢复作业。") == ["2023-06-12", "2023-06-12"]


def test_so_does_a_date_in_brackets():
    assert values("港区今天（6月13日）恢复作业。") == ["2023-06-13", "2023-06-13"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("昨天和5月3日都下了雨，目前已停。", [None, None, "PRESENT_REF"]),
        ("船2016年3月1日离港，次日返航，5日再次出海。", ["2016-03-01", "2016-03-02", "2016-03-05"]),
        ("本社宁波2019年8月9日电 港区昨天停工。", ["2019-08-09", "2019-08-08"]),
        ("本社宁波8月9日电 港区2019年8月7日停工，今天复工。", ["2019-08-09", "2019-08-07", "2019-08-09"]),
        ("本社宁波8月9日电 港区昨晚停工，去年和上周一也停过。", ["XXXX-08-09", "XXXX-08-08TEV", None, None]),
        ("本社宁波3月1日电 港区昨天停工。", ["XXXX-03-01", None]),
    ],
)
def test_with_no_publication_time_only_the_text_dates_anything(text, expected):
    times = find_times(text)
    assert [time.value for time in times] == expected
    assert all((time.earliest is not None) == (time.value or "")[:1].isdigit() for time in times)
    assert "published" not in {time.anchor for time in times}


def test_the_publication_time_may_be_a_date_or_a_datetime():
    assert values("昨天", date(2023, 6, 14)) == ["2023-06-13"]
    assert values("两小时前", datetime(2023, 6, 14, 1, 15)) == ["2023-06-13T23:15"]


@pytest.mark.parametrize("options", [{"published": "soon"}, {"published": 2023}, {"reference": "latest"}])
def test_a_bad_argument_is_named(options):
    with pytest.raises(UsageError, match=str(next(iter(options.values())))):
        find_times("昨天", **options)
