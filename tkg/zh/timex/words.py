"""Words whose meaning is fixed: relative days and periods, parts of a day, seasons, vague times."""

from collections.abc import Iterator

from tkg.times.meaning import (
    DayPart,
    Every,
    Leaning,
    Length,
    Offset,
    Pick,
    Portion,
    SamePeriod,
    Shift,
    Steps,
    Unit,
    Vague,
    Whole,
)

Entries = Iterator[tuple[str, Steps]]
"""Spellings, with spaces between them, and what they all mean."""

SMALL_HOURS = DayPart("MO", 0, 7, "START")
EARLY_MORNING = DayPart("MO", 3, 11)
MORNING = DayPart("MO", 5, 13)
NOON = DayPart("MI", 11, 14)
AFTERNOON = DayPart("AF", 12, 19)
DUSK = DayPart("EV", 16, 21)
EVENING = DayPart("EV", 17, 24)
NIGHT = DayPart("NI", 18, 30)
DAYTIME = DayPart("DT", 5, 20)

WEEK_WORDS = ("周", "星期", "礼拜")
WEEKDAYS = {**{name: day for day, name in enumerate("一二三四五六日", 1)}, "天": 7}
WEEKEND = Pick("weekend", 1, "week")
SEASONS = {name: Pick("season", index, "year") for index, name in enumerate("春夏秋冬", 1)}


def _days() -> Entries:
    days: tuple[tuple[str, int, Leaning], ...] = (
        ("今天 今日 今 今儿 今儿个 今个儿 本日 即日", 0, "now"),
        ("昨天 昨日 昨儿 昨儿个 昨个 昨个儿 昨 琴日 寻日", -1, "now"),
        ("前天 前日 前儿 前儿个", -2, "now"),
        ("大前天 大前日", -3, "now"),
        ("大大前天", -4, "now"),
        ("明天 明日 明 明儿 明儿个 明个 明个儿 听日", 1, "now"),
        ("后天 后日 后儿 后儿个", 2, "now"),
        ("大后天 大后日", 3, "now"),
        ("大大后天", 4, "now"),
        ("当天 当日 同日 同一天 同一日 这天 这一天 那天 那一天 那日 该日 是日 全天", 0, "story"),
        ("次日 翌日 隔天 隔日 转天 第二天 第二日 第2天 后一天 后一日", 1, "story"),
        ("前一天 前一日 上日 此前一天 此前一日 头一天 头天 上一天 上一日 之前一天", -1, "story"),
    )
    for spellings, count, leaning in days:
        yield spellings, (Shift("day", count, leaning),)
    fused: tuple[tuple[str, int, Leaning], ...] = (
        ("今", 0, "now"), ("昨", -1, "now"), ("明", 1, "now"), ("前", -2, "now"),
        ("当", 0, "story"), ("那", 0, "story"), ("次", 1, "story"), ("翌", 1, "story"), ("前一", -1, "story"),
        ("这一", 0, "story"), ("那一", 0, "story"), ("寻", -1, "now"), ("琴", -1, "now"), ("听", 1, "now"),
    )  # fmt: skip
    for head, count, leaning in fused:
        day = Shift("day", count, leaning)
        yield f"{head}晚 {head}晚上 {head}晚间", (day, EVENING)
        yield f"{head}夜 {head}夜间", (day, NIGHT)
        if head in "今昨明次翌":
            yield f"{head}早 {head}晨 {head}早上 {head}早晨", (day, EARLY_MORNING)
    yield "今朝早", (Shift("day", 0), EARLY_MORNING)
    yield "听朝 听朝早", (Shift("day", 1), EARLY_MORNING)
    yield "今午", (Shift("day", 0), AFTERNOON)
    yield "昨午", (Shift("day", -1), AFTERNOON)
    session = Length((("day", 1),), working=True)
    for heads, sign in (("前一 前一个 上一 上一个 上个", -1), ("下一 下一个 下个 次一", 1)):
        yield " ".join(f"{head}交易日" for head in heads.split()), (Offset(session, sign, "now"),)
    yield "今宵", (Shift("day", 0), NIGHT)
    yield "此时 这时 此刻 这时候 这个时候", (Shift("second", 0, "story"),)


def _years() -> Entries:
    years: tuple[tuple[str, int, Leaning], ...] = (
        ("今年 本年 本年度 今年度 年内", 0, "now"),
        ("去年 去年度 旧年", -1, "now"),
        ("前年", -2, "now"),
        ("大前年", -3, "now"),
        ("明年 明年度 下年 下一年度 下年度", 1, "now"),
        ("后年", 2, "now"),
        ("大后年", 3, "now"),
        ("同年 当年 该年 是年 那年 那一年 这一年 这年 同一年 全年", 0, "story"),
        ("次年 翌年 隔年 转年 第二年 后一年", 1, "story"),
        ("前一年 此前一年", -1, "story"),
        ("上年 上一年 上年度 上一年度", -1, "either"),
        ("来年 下一年", 1, "either"),
    )
    for spellings, count, leaning in years:
        yield spellings, (Shift("year", count, leaning),)
    yield "新一年 新的一年", (Pick("month", 1, "year"), Whole("year"))


def _periods() -> Entries:
    nouns: tuple[tuple[str, Unit], ...] = (
        ("世纪", "century"), ("季度", "quarter"), ("月", "month"), *((word, "week") for word in WEEK_WORDS),
    )  # fmt: skip
    heads: tuple[tuple[str, int, Leaning], ...] = (
        ("本 这 这个 这一 今个", 0, "now"),
        ("上 上个 上一 上一个", -1, "either"),
        ("上上 上上个", -2, "now"),
        ("上上上 上上上个", -3, "now"),
        ("下 下个 下一 下一个", 1, "now"),
        ("下下 下下个", 2, "now"),
        ("下下下 下下下个", 3, "now"),
        ("当 同 该 那个 那一 同一 同一个", 0, "story"),
        ("次 翌", 1, "story"),
        ("前一 前一个 此前一 此前一个", -1, "story"),
    )
    for spellings, count, leaning in heads:
        for head in spellings.split():
            for noun, unit in nouns:
                shift = Shift(unit, count, leaning)
                yield head + noun, (shift,)
                if unit == "week":
                    yield from _days_of_week(head + noun, (shift,))
    yield "月内", (Shift("month", 0),)
    yield "前月", (Shift("month", -1, "story"),)
    yield "前周", (Shift("week", -1, "story"),)
    yield "前季 前一季", (Shift("quarter", -1, "story"),)
    yield "当季", (Shift("quarter", 0, "story"),)
    yield "本季 今季", (Shift("quarter", 0),)
    yield "下季 下一季", (Shift("quarter", 1),)
    yield "上季 上一季", (Shift("quarter", -1, "either"),)
    for noun in WEEK_WORDS:
        yield from _days_of_week(noun, ())
    yield "上半年 前半年", (Pick("half", 1, "year"),)
    yield "下半年 后半年", (Pick("half", 2, "year"),)
    yield "首季 首季度", (Pick("quarter", 1, "year"),)
    yield "元月 元月份", (Pick("month", 1, "year"),)
    yield "同期", (SamePeriod(),)
    yield "一夜 一整夜 一晚上 一宿", (Length((("hour", 12),), counted=False),)
    yield "一整天 一昼夜", (Length((("day", 1),)),)
    yield "连日", (Length((("day", 9),), counted=False),)
    yield "长年", (Length((("year", 45),), counted=False),)
    yield "一整年", (Length((("year", 1),)),)


def _days_of_week(week: str, steps: Steps) -> Entries:
    for name, day in WEEKDAYS.items():
        yield f"{week}{name} {week}{day}", (*steps, Pick("day", day, "week"))
    yield f"{week}末", (*steps, WEEKEND)


def _seasons() -> Entries:
    for name, season in SEASONS.items():
        yield f"{name}天 {name}季 {name}日 {name}", (season,)
        yield f"今{name} 这个{name}天 这个{name}季", (season,)
        yield f"明{name}", (Shift("year", 1), season)
        yield f"去{name}", (Shift("year", -1), season)
        yield f"初{name} {name}初 入{name}", (season, Portion("START", 0, 2))
        yield f"{name}末 晚{name} 暮{name}", (season, Portion("END", 1, 3))
    yield "开春 早春", (SEASONS["春"], Portion("START", 0, 2))
    yield "暑期 暑假 这个暑期 这个暑假 盛夏 三夏", (SEASONS["夏"],)
    yield "金秋 金秋时节 深秋", (SEASONS["秋"],)
    yield "寒假 隆冬", (SEASONS["冬"],)


def _parts() -> Entries:
    yield "凌晨 黎明 拂晓 破晓 凌晨时分", (SMALL_HOURS,)
    yield "早上 早晨 清晨 清早 早间 一早 一大早 大清早 早盘 早高峰 早 晨", (EARLY_MORNING,)
    yield "上午", (MORNING,)
    yield "中午 午间 正午 晌午 中午时分 正午时分", (NOON,)
    yield "下午 午后", (AFTERNOON,)
    yield "傍晚 黄昏 傍晚时分 黄昏时分", (DUSK,)
    yield "晚上 晚间 晚", (EVENING,)
    yield "夜间 夜里 夜晚 深夜 半夜 午夜 子夜 前半夜 上半夜 后半夜 下半夜 夜", (NIGHT,)
    yield "白天 日间", (DAYTIME,)
    start, middle, end = Portion("START", 0, 1), Portion("MID", 1, 2), Portion("END", 2, 3)
    yield "初 初期 初叶 早期 前期 伊始 之初", (start,)
    yield "中 中期 中叶", (middle,)
    yield "末 底 尾 末期 末叶 后期 晚期", (end,)
    yield "早些时候 稍早 稍早时候 早些时间", (Portion("START", 0, 3),)
    yield "晚些时候 稍晚 稍晚时候 晚些时间", (Portion("END", 0, 3),)
    yield "年初 开年 一开年 岁首 新年伊始", (Portion("START", 0, 1, "year"),)
    yield "年中", (Portion("MID", 1, 2, "year"),)
    yield "年底 年末 年终 年尾 岁末", (Portion("END", 2, 3, "year"),)
    yield "月初 上旬", (Portion("START", 0, 1, "month"),)
    yield "月中 中旬", (Portion("MID", 1, 2, "month"),)
    yield "月底 月末 月尾 下旬", (Portion("END", 2, 3, "month"),)
    yield "上中旬 中上旬 上半月", (Portion("START", 0, 2, "month"),)
    yield "中下旬 下半月", (Portion("END", 1, 3, "month"),)
    yield "周初", (Portion("START", 0, 1, "week"),)
    yield "上半周 前半周", (Portion("START", 0, 2, "week"),)
    yield "下半周 后半周", (Portion("END", 1, 3, "week"),)
    yield "世纪初", (Portion("START", 0, 1, "century"),)
    yield "世纪末", (Portion("END", 2, 3, "century"),)
    yield "季末 季度末", (Portion("END", 2, 3, "quarter"),)


def _vague() -> Entries:
    yield (
        "目前 现在 当前 如今 眼下 当下 时下 现今 当今 现如今 现阶段 现时 而今 而家 宜家 依家 现 今时今日",
        (Vague("PRESENT_REF", "now"),),
    )
    yield "迄今", (Vague("PRESENT_REF", "before"),)
    yield "这段时间 这段期间 这些天 这些日子 这阵子", (Vague("PRESENT_REF", "these days"),)
    yield "刚刚 刚才 方才 早些时候 稍早", (Vague("PAST_REF", "just"),)
    yield (
        "近日 近日来 日前 连日来 这两天 这几天 这几日 近几天 近几日 近些天 前几天 前两天 前些天 前几日 最近几天",
        (Vague("PAST_REF", "days"),),
    )
    yield (
        "近期 最近 近来 前不久 不久前 不久之前 前段时间 前一段时间 近一段时间 近段时间 最近一段时间 一段时间以来 "
        "前些日子 前一阵 前阵子 新近 前期",
        (Vague("PAST_REF", "lately"),),
    )
    yield (
        "近年 近年来 近些年 近些年来 这些年 这些年来 前些年 前几年",
        (Vague("PAST_REF", "years"),),
    )
    yield "此前 先前 之前 早前 稍早前", (Vague("PAST_REF", "before", "either"),)
    yield "过去 以往 过往 古代 以前 从前 昔日 往年 往日 早年 当初", (Vague("PAST_REF", "long ago"),)
    yield "当时 那时 那时候 彼时", (Vague("PAST_REF", "then", "story"),)
    yield "届时 到时候", (Vague("FUTURE_REF", "then", "story"),)
    yield "短期内 稍后 待会儿 等会儿 过会儿 过一会儿 改天", (Vague("FUTURE_REF", "soon"),)
    yield (
        "未来 今后 将来 日后 往后 以后 不久的将来 "
        "今后一个时期 未来一个时期 今后一段时间 未来一段时间 今后一段时期 未来一段时期",
        (Vague("FUTURE_REF", "ahead"),),
    )


def _recurrences() -> Entries:
    daily = Every(Length((("day", 1),)))
    yield "天天", (daily,)
    yield "每晚", (daily, EVENING)
    yield "每早", (daily, EARLY_MORNING)
    yield "每夜", (daily, NIGHT)
    yield "年年 每逢 每到 一年一度", (Every(Length((("year", 1),))),)
    for noun in WEEK_WORDS:
        for head in ("每", "每个", "每逢", "每到"):
            yield from _days_of_week(head + noun, (Every(Length((("week", 1),))),))


def entries() -> Entries:
    for group in (_days, _years, _periods, _seasons, _parts, _vague, _recurrences):
        yield from group()
