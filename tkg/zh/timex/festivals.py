"""Festivals, solar terms, named years and dynasties."""

from tkg.times.meaning import Cycle, Easter, Era, Holiday, Lunar, Nth, Pick, Shift, SolarTerm
from tkg.zh.timex.words import EVENING, Entries

_FIXED = {
    "元旦 元旦节 新年": (1, 1),
    "情人节": (2, 14),
    "和平纪念日 二二八和平纪念日": (2, 28),
    "妇女节 女神节 三八节 三八妇女节 国际妇女节 三八国际妇女节": (3, 8),
    "植树节": (3, 12),
    "白色情人节": (3, 14),
    "世界水日": (3, 22),
    "消费者权益日 国际消费者权益日": (3, 15),
    "愚人节": (4, 1),
    "世界卫生日": (4, 7),
    "地球日 世界地球日": (4, 22),
    "世界读书日": (4, 23),
    "中国航天日": (4, 24),
    "五一 五一节 劳动节 五一劳动节 国际劳动节 五一国际劳动节": (5, 1),
    "五四 青年节 五四青年节": (5, 4),
    "护士节 国际护士节": (5, 12),
    "国际博物馆日": (5, 18),
    "世界无烟日": (5, 31),
    "六一 六一节 儿童节 六一儿童节 国际儿童节 六一国际儿童节": (6, 1),
    "世界环境日": (6, 5),
    "国际禁毒日": (6, 26),
    "建党节 七一建党节 七一": (7, 1),
    "美国独立日": (7, 4),
    "建军节 八一建军节 八一": (8, 1),
    "医师节 中国医师节": (8, 19),
    "教师节": (9, 10),
    "烈士纪念日": (9, 30),
    "国庆 国庆节 国庆日 十一 十一国庆节 国庆中秋 中秋国庆": (10, 1),
    "双十节 双十国庆": (10, 10),
    "世界粮食日": (10, 16),
    "光复节 台湾光复节": (10, 25),
    "万圣夜": (10, 31),
    "万圣节": (11, 1),
    "记者节 中国记者节": (11, 8),
    "双十一 双11 光棍节": (11, 11),
    "世界艾滋病日": (12, 1),
    "国家宪法日": (12, 4),
    "双十二 双12": (12, 12),
    "国家公祭日": (12, 13),
    "平安夜 圣诞夜 耶诞夜 圣诞前夜": (12, 24),
    "圣诞 圣诞节 耶诞节 行宪纪念日": (12, 25),
}
_BY_WEEKDAY = {"母亲节": (5, 2, 7), "父亲节": (6, 3, 7), "感恩节": (11, 4, 4)}
_LUNAR = {
    "春节 过年 新春 新春佳节 农历新年 中国农历新年 农历春节 中国新年": (1, 1),
    "元宵节 元宵佳节 上元节 元宵": (1, 15),
    "龙抬头": (2, 2),
    "上巳节": (3, 3),
    "端午 端午节 端午佳节 端阳节": (5, 5),
    "七夕 七夕节 乞巧节": (7, 7),
    "中元节 鬼节 七月半 盂兰盆节": (7, 15),
    "中秋 中秋节 中秋佳节 八月十五": (8, 15),
    "重阳 重阳节": (9, 9),
    "寒衣节": (10, 1),
    "下元节": (10, 15),
    "腊八 腊八节": (12, 8),
    "小年": (12, 23),
    "除夕 大年三十 年三十 大年夜": (1, 0),
}
_SOLAR_TERMS = (
    "小寒 大寒 立春 雨水 惊蛰 春分 清明 谷雨 立夏 小满 芒种 夏至 "
    "小暑 大暑 立秋 处暑 白露 秋分 寒露 霜降 立冬 小雪 大雪 冬至"
)
_DYNASTIES = {
    "商": (-1600, -1046), "西周": (-1046, -771), "东周": (-770, -256), "春秋": (-770, -476), "战国": (-475, -221),
    "秦": (-221, -207), "汉": (-202, 220), "西汉": (-202, 8), "东汉": (25, 220), "三国": (220, 280),
    "西晋": (266, 316), "东晋": (317, 420), "北魏": (386, 534), "南北朝": (420, 589), "隋": (581, 618),
    "唐": (618, 907), "隋唐": (581, 907), "唐宋": (618, 1279), "宋": (960, 1279), "北宋": (960, 1127),
    "南宋": (1127, 1279), "宋元": (960, 1368), "元": (1271, 1368), "明": (1368, 1644), "清": (1636, 1912),
    "明清": (1368, 1912), "晚唐": (827, 907), "晚清": (1840, 1912), "民国": (1912, 1949),
}  # fmt: skip


def entries() -> Entries:
    for spellings, (month, day) in _FIXED.items():
        yield spellings, (Pick("month", month, "year"), Pick("day", day, "month"))
    for spellings, (month, index, weekday) in _BY_WEEKDAY.items():
        yield spellings, (Pick("month", month, "year"), Nth("day", index, weekday))
    for spellings, (month, day) in _LUNAR.items():
        yield spellings, (Lunar(month, day, festival=True),)
    yield "除夕夜 除夕之夜", (Lunar(1, 0, festival=True), EVENING)
    yield "跨年夜", (Pick("month", 12, "year"), Pick("day", 31, "month"), EVENING)
    yield "复活节", (Easter(),)
    for index, name in enumerate(_SOLAR_TERMS.split()):
        yield f"{name} {name}节气 {name}时节", (SolarTerm(index),)
    yield "清明节", (SolarTerm(6),)
    yield "寒食节", (SolarTerm(6), Shift("day", -1))
    yield "假期 连假 长假 小长假 黄金周 假日", (Holiday(),)
    # The year 4 opened a cycle: it was 甲子, a year of the rat.
    for index, animal in enumerate("鼠牛虎兔龙蛇马羊猴鸡狗猪"):
        yield f"{animal}年 农历{animal}年", (Cycle(12, (index + 4) % 12),)
    for index in range(60):
        name = "甲乙丙丁戊己庚辛壬癸"[index % 10] + "子丑寅卯辰巳午未申酉戌亥"[index % 12]
        yield f"{name}年 农历{name}年", (Cycle(60, (index + 4) % 60),)
    for name, years in _DYNASTIES.items():
        if len(name) == 1:
            yield f"{name}代 {name}朝 {name}代时期 {name}朝时期", (Era(*years),)
        else:
            yield f"{name}时期 {name}年间 {name}之际" + (f" {name}" if name[0] in "东西南北晚" else ""), (Era(*years),)
