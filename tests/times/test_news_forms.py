"""The forms of finance, sport, courts, Taiwan and Hong Kong, published on the morning of Thursday 12 September 2024."""

import pytest

from tkg.times import find_times

NOW = "2024-09-12T08:20"


def found(text, published=NOW):
    return " ".join(f"{time.text}={time.value}" for time in find_times(text, published))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("车厂2H23扭亏，23Q4交付翻番。", "2H23=2023-H2 23Q4=2023-Q4"),
        ("新矿1Q2026达产。", "1Q2026=2026-Q1"),
        ("车厂Q2净利翻番。", "Q2=2024-Q2"),
        ("法人估第3季毛利率走高。", "第3季=2024-Q3"),
        ("累計今年前兩季獲利翻倍。", "今年前兩季=P6M"),
        ("车厂发布2024年半年度报告。", "2024年半年度=2024-H1"),
        ("汇率高于上一交易日。", "上一交易日=2024-09-11"),
        ("船東遭判有期徒刑4月。", "4月=P4M"),
        ("二審改判12年2月。", "12年2月=P12Y2M"),
        ("兩人各處拘役25日、15日。", "25日=P25D 15日=P15D"),
        ("禁令再延長14日。", "14日=P14D"),
        ("船東遭羈押3月5日交保。", "3月5日=2024-03-05"),
        ("補助到114/1/31截止。", "114/1/31=2025-01-31"),
        ("明(114)年擴大辦理。", "明(114)年=2025"),
        ("他在105年至107年間任職。", "105年=2016 107年=2018"),
        ("他民國91年到任，於98年離職。", "民國91年=2002 98年=2009"),
        ("港口停擺。（編輯：林海）1130912", "1130912=2024-09-12"),
        ("港口9/13恢復作業。", "9/13=2024-09-13"),
        ("縣長今視察港口，渡輪明起復航。", "今=2024-09-12 明=2024-09-13"),
        ("渡輪昨午停航。", "昨午=2024-09-11TAF"),
        ("渡輪聽日復航。", "聽日=2024-09-13"),
        ("议会上周二表决。", "上周二=2024-09-03"),
        ("渡轮至今停航。", "今=PRESENT_REF"),
        ("渡轮周三（9月18日）复航。", "周三=2024-09-18 9月18日=2024-09-18"),
    ],
)
def test_value(text, expected):
    assert found(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "两队战至19:19。", "各局比分是11:9、12:10、13:11。", "大盘高开近12点。", "指数站上20日均线，跌破5日线。",
        "成交额达800亿日圆。", "游客前往日本。", "这部剧的第二季很好看。", "学琴日语两不误。",
        "本期播客\n00:30 片头\n12:15 访谈",
    ],
)  # fmt: skip
def test_no_time(text):
    assert found(text) == ""


@pytest.mark.parametrize(
    "text",
    ["车厂2025财年亏损。", "车厂2025财年第一季度亏损。", "车厂FY25亏损。", "球队2023-24赛季夺冠。", "球员本季受伤。",
     "113學年度招生。", "车厂的新财年开局不利，第一季度亏损。"],
)  # fmt: skip
def test_a_fiscal_year_or_a_season_has_no_place_on_the_calendar(text):
    times = find_times(text, NOW)
    assert times
    assert {(time.value, time.earliest, time.latest) for time in times} == {(None, None, None)}


@pytest.mark.parametrize(
    "text",
    [
        "（本社里斯本11日電）港口今天關閉。",
        "（本社紐約11日綜合外電報導）港口今天關閉。",
        "路透里斯本9月11日 - 港口今天关闭。",
        "港口今天關閉。\n（本社里斯本11日專電）風暴來襲。",
        "港務局今（11）日說明。港口今天關閉。",
        "港务局今天（11日）说明。港口今天关闭。",
        "11日，港口关闭。记者来到码头。\n船长说：“我们今天不出海了。”",
    ],
)
def test_today_is_the_day_of_writing(text):
    assert [time.value for time in find_times(text, NOW) if time.text == "今天"][-1] == "2024-09-11"


def test_an_anniversary_is_not_the_day_of_writing():
    assert found("历史上的今天（1959年9月12日），港口开埠。今年它扩建。").endswith("今年=2024")


def test_a_page_stamp_does_not_move_the_story():
    assert found("渡轮9月3日搁浅。\n发布时间：2024-09-12 08:20\n当天无人受伤。").endswith("当天=2024-09-03")


def test_a_part_of_the_day_after_its_subject_is_todays():
    assert found("（本社基隆12日電）渡輪昨天擱淺。港務局上午表示已脫困。").endswith("上午=2024-09-12TMO")


def test_that_day_takes_up_the_sentence_before_it():
    assert found("法院昨天宣判。事故发生于2021年3月4日。\n当天，渡轮超载。").endswith("当天=2021-03-04")


def test_a_date_in_another_zone_may_be_a_day_behind():
    assert found("会谈将于美东时间11日上午10时举行。") == "美东时间11日上午10时=2024-09-11T10:00"


def test_a_date_that_is_named_again_keeps_its_year():
    assert found("渡轮去年10月18日搁浅。法院昨天开庭。船长承认10月18日超载。").endswith("10月18日=2023-10-18")


def test_a_bare_date_does_not_reach_far_into_last_year():
    assert found("新剧8月14日首播。", "2024-03-12") == "8月14日=2024-08-14"


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("港务局11日宣布，即日起停航。", "即日=2024-09-11"),
        ("渡轮9月5日搁浅。一天前，它刚通过检验。", "一天前=2024-09-04"),
        ("他2008年入狱。11日，记者来访。11年后，他再度被捕。", "11年后=2019"),
        ("渡轮2021年3月搁浅。法院今天开庭。船长当时在睡觉。", "当时=2021-03"),
    ],
)
def test_a_time_counts_from_the_one_that_makes_sense_of_it(text, last):
    assert found(text).endswith(last)


def test_a_year_with_a_digit_lost_is_not_the_third_century():
    assert found("渡轮202年5月3日搁浅。").endswith("5月3日=2024-05-03")
    assert found("此战发生于公元202年。") == "公元202年=0202"
