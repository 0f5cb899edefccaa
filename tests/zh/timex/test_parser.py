import pytest

from tkg.times.meaning import Clock, Pick, Shift
from tkg.zh.script import fold
from tkg.zh.timex.parser import PATCHES, parse
from tkg.zh.timex.words import AFTERNOON


def spans(text, patches=PATCHES):
    return [text[expression.start : expression.end] for expression in parse(fold(text), patches)]


def test_a_parse_is_a_chain_of_steps_with_no_clock_in_it():
    (expression,) = parse("上月6日下午4点半")
    assert expression.steps == (Shift("month", -1, "either"), Pick("day", 6, "month"), AFTERNOON, Clock(4, 30))


def test_an_expression_splits_into_modifier_and_temporal_noun():
    (expression,) = parse("渡轮于当地时间14日晚9时许靠岸")
    assert (expression.modifier, expression.noun) == ("当地时间", "#日")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("二季度中部省份增长较快。", ["二季度"]),
        ("2024年中国队夺冠。", ["2024年"]),
        ("五月初中生开始备考。", ["五月"]),
        ("6月底层住户已搬走。", ["6月"]),
        ("昨天晚会很热闹。", ["昨天"]),
        ("2019年多家工厂停产。", ["2019年"]),
        ("水库附近12日发生滑坡。", ["12日"]),
        ("车队9日前往灾区。", ["9日"]),
        ("请在20日前报名。", ["20日"]),
        ("力争2035年前建成。", ["2035年"]),
        ("局里明天讨论下半年的预算。", ["明天", "下半年"]),
        ("今天（8月6日）开学。", ["今天", "8月6日"]),
        ("自4月以来，至年底前。", ["4月", "年底"]),
        ("1—8月产量上升。", ["1", "8月"]),
        ("今明两天有雨。", ["今", "明两天"]),
        ("去年的4.5%没能保住。", ["去年"]),
        ("航班增至每周12班。", ["每周"]),
        ("本周一直下雨。", ["本周"]),
        ("震后第五天通了电。", ["震后第五天"]),
        ("“五一”假期游客很多。", ["“五一”假期"]),
        ("合约在2018 年 11 月 2 日到期。", ["2018 年 11 月 2 日"]),
    ],
)
def test_a_span_stops_where_the_time_does(text, expected):
    assert spans(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        # Measures and figures
        "这段堤长八点四公里。", "井深十一点二五米。",
        "气温降到零下九点五度。", "涨幅达到三点六个百分点。", "指数下跌15点。",
        "有3/4的村民搬走了。", "基站已支持4/5G。", "含量为6.12毫克。",
        "山顶海拔2015米。", "门票共售出2018张。", "票价是8日元。",
        "风速达到每小时九十公里。", "四分之三个世纪并不算长。", "孩子只有5个月大。", "她刚满18岁。", "他在读三年级。",
        # Scores and ratios
        "客队以21:18获胜。", "比分最终是15:12。", "药液按1:20稀释。", "他的成绩是2:09:45。",
        # Serial numbers
        "这批药的批号是20210407。", "固件版本2020.4.12有缺陷。", "请拨打0571-87654321。", "服务器地址是10.12.3.15。",
        "地铁13号线停运。", "6号楼停水。", "他身披9号球衣。", "解放路18号发生火警。", "第12届比赛结束。",
        # Other words
        "单位的年会推迟了。", "有病要早治。", "这一点最要紧。",
        "他提了三点意见。",
        "就三点来说并不难。", "读数为12点6", "他还未来得及吃饭。", "大家十分满意。", "一时间议论纷纷。",
        "这说明天气在变暖。", "这是文明年代的事。", "日本首相来访。",
        "运营成本月均下降。", "大雪压塌了棚子。", "离岸最近的岛没有人。",
        "他们常常举办三日游。", "随后，警方同时展开调查。", "销量同比上升。", "这些年轻人很能干。",
        "居民及时下楼。", "代表团首先前往山东。", "中方愿同日方一道努力。", "这本日历很旧。", "他从前线回来。",
        "火种将来到杭州。", "工程以前所未有的速度推进。", "节后日均安排十班。",
        # Names and titles
        "课本讲到了十月革命和五四运动。", "他在读《一九八四》。", "影院重映《明天会更好》。", "集会在五一广场举行。",
        "今日头条发了声明。", "“十三五”规划已经完成。", "各地办起“欢乐春节”活动。",
        "周一鸣拒绝置评。", "周天勇认为不妥。", "夏天宇获得亚军。", "村民李立春赶到现场。", "王冬至摇了摇头。",
        "李明天生乐观。", "周六福又开了新店。",
        # Idioms, and words that run on
        "做事不能三天打鱼两天晒网。", "他的半月板受了伤。", "这个地球日益变暖。", "初一到初三的学生都来了。",
        "利率在3.5-3.8之间。", "两点之间直线最短。", "她21:19拿下首局。",
    ],
)  # fmt: skip
def test_lookalikes_are_not_times(text):
    assert spans(text) == []


@pytest.mark.parametrize("time", ["前年", "前天", "前一天"])
def test_a_preposition_does_not_take_the_start_of_a_time(time):
    assert spans(f"码头从{time}起停用。") == [time]


@pytest.mark.parametrize(
    ("patch", "text", "patched", "unpatched"),
    [
        ("titles", "他爱看《昨天》。", [], ["昨天"]),
        ("names", "他研究二月革命。", [], ["二月"]),
        ("recurrences", "图书馆每周二闭馆。", ["每周二"], ["周二"]),
    ],
)
def test_a_patch_can_be_left_out(patch, text, patched, unpatched):
    assert spans(text) == patched
    assert spans(text, PATCHES - {patch}) == unpatched


def test_a_time_in_general_is_marked_as_such():
    assert [expression.specific for expression in parse("这里夏季往往多雨，今年夏季却很干。")] == [False, True]
