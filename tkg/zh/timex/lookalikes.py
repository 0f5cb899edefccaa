"""What looks like a time and is none: parts of other words, measures, scores, serial numbers and names."""

import re
from collections.abc import Sequence

from tkg.zh.timex.meaning import (
    Clock,
    DayPart,
    Every,
    Holiday,
    Length,
    Lunar,
    Named,
    Nth,
    Offset,
    Pick,
    Portion,
    SamePeriod,
    SolarTerm,
    Step,
    Steps,
    Stretch,
    Vague,
)
from tkg.zh.timex.rules import NUMERALS, SMALL, TO

DECOYS = """
    提前 面前 眼前 空前 超前 跟前 门前 向前 先后 随后 最后 落后 然后 前后 背后 幕后 售后 之后 以后 此后 其后
    文明 表明 证明 声明 透明 昆明 发明 聪明 光明 鲜明 查明 不明 标明 失去 除去 减去 相当 应当 担当 正当 适当 充当
    合同 共同 不同 相同 协同 连同 如同 陪同 会同 赞同 认同 大同 日本 成本 基本 资本 根本 版本 原本 样本 应该
    以上 加上 线上 网上 会上 马上 海上 路上 登上 踏上 赶上 遇上 以下 旗下 一下 线下 地下 创下 留下 剩下 写下
    首次 再次 多次 此次 本次 这次 一次 两次 人次 其次 依次 车次 层次 批次 艘次 架次
    发现 出现 实现 体现 表现 呈现 展现 涌现 兑现 显现 再现 重现 浮现 古今 青春 长春 宜春 伊春 华夏 宁夏 春秋
    青年 少年 老年 中年 成年 童年 周末班 开年会 年会 历年 常年 终年 享年 时年 每当 四周围 周围
    当日本 同日本 当天然 同天津 当天津 当年轻 当年满 上年纪 上月球 本周期 下周期 上周期 这周围 同周边 当周边 这天下
    同年龄 该年龄 这年头 这年轻 那年轻 全年龄 全年级 全天候 全天然 前年轻 后年轻 后天性 后天形成 后天的努力 后天努力
    年终奖 年中国 月中国 年初中 年内地 月内地 年底线 当下属 当时机 现在线 现时代 下半年级 前日本 后日本 明日之星
    即日本 是日本 是年轻 是年度 是年满 是年龄 隔日本 头天然 来年轻 新年度 新年轻 小年轻 小年糕 唐代表 元代表 清代表
    明代表 商代表 东周边 西周边 南北朝鲜 汉朝鲜 周天子 周日照 夏天然 天天气 前夜总会 当夜幕 当夜晚 前夜 早年间
    一年级 二年级 三年级 四年级 五年级 六年级 七年级 八年级 九年级 半年报 一日千里 一日三餐 一年四季 一年一度 一天到晚
    一朝一夕 十年树木 百年大计 千年大计 百年好合 一日之计 一年之计 度日如年 争分夺秒 一分一秒 三天两头 一时半会 半边天
    十万火急 万年青 万年历 千年古 百年老 半日游 一周岁 三月三 白天鹅 黄昏恋 早上好 晚上好 下午好 下午茶 上午好
    春夏秋冬 春风 秋冬 冬春 春夏 夏秋 圣诞树 圣诞老人 圣诞岛 中秋月饼 腊八粥 腊八蒜 多年生 一年生 未来感 一天天 一年年
""".split()  # noqa: SIM905
"""Words that end or start with a time word's characters. Reading them whole keeps 文明年 from giving 明年."""

_BOUNDARY = r"(?:^|[\s，。；：！？、,;:“”\"（(）)])"
_PREPOSITION = rf"(?:[于在到至从自]|截止|时间|日期[:：为是]?|{TO})"
_NAME_AFTER = re.compile(
    r"[”\"]?(?:革命|事变|运动(?![员会])|政变|惨案|起义|会战|宪章|规划|计划(?=[”\"])|纲要|大街|广场|大道|公园|中学|小学|学校|医院|大桥"
    r"|剧场|影城|电影制片厂|商场|酒店|饭店|集团|勋章|奖章|劳动奖|红旗手|路(?![过面上段况透])|街(?![头道上]))"
)
_ALWAYS_NAMES = re.compile(
    r"今日(?:头条|俄罗斯|美国|说法|关注)|每日(?:经济新闻|邮报|电讯|新闻|镜报|快报|野兽|优鲜)|[一二三四五六七八九十]月(?:天(?!气)|花号|花公约)"
    r"|(?:春|夏|秋|冬)季(?:奥|残奥|运动会|达沃斯|大运)|未来(?:产业|科学|科技|网络|城|学校|之|能源|工厂|社区|农场|农业|基金|峰会)|7天(?:连锁|酒店)"
    r"|清明上河|百年(?:未有|变局)|[十七八]月(?:革命|事变)|春节联欢|春天的故事|明日(?:方舟|黄花)"
)
_SERIAL_BEFORE = re.compile(
    r"(?:[编批型单账证序代卡货工学案]号|号码|电话|版本|代码|邮编|尾号|订单|航班|车次|比分|比例|[A-Za-z#№])[为是:：\s]{0,2}$"
)
_MEASURE_AFTER = re.compile(
    r"[ ]?(?:[%％‰℃°A-SU-Za-z]|[多余]?[万亿千百元米吨克斤升亩倍级度岁个人名位户家件次条项台辆架艘只头份张部套场座处所种例起箱株支枚点分]"
    r"|公[里斤顷分]|平方|立方|厘米|毫米|美元|欧元|英[里镑]|海里|战胜|击败|获胜|不敌|险胜|大胜|领先|落后|负于|战平|的?比[分例])"
)
_FOLLOWS_A_TIME = re.compile(
    rf"$|[\s，。；！？,;）)]|{TO}|以?[前后]|之[前后间]|[起的]|为?止|开[始会幕门赛]|结束|出发|起[床飞]|发[生车]|举[行办]|召开|到[达期]|抵达|见|[上下][班课]"
    r"|准时|正式|提醒|叫|吃|睡|集合|关门|截止|放假|[去回]"
)
_RANGE_BEFORE = re.compile(rf"[点时分半日号0-9]{TO}$")
_RANGE_AFTER = re.compile(rf"{TO}(?:[上下中]午|晚上|次日)?{SMALL}[点时:：]")
_SCORE_BEFORE = re.compile(
    r"(?:[涨跌升降报收达第这那几有以好差]|上证|指数|收[于在]|报[于在]|[涨跌升降回][至到了]|以下|如下|提出|强调)$"
)

_CONDITIONS: dict[str, tuple[str | None, str | None]] = {
    # A word is a time only after what the first pattern matches, or before what the second does.
    "今": (r"(?:[至于]|(?<!距)到)$", r"明两|(?:宣布|表示|发布|公布|举行|召开|起)"),
    "现": (None, r"已|正(?!式)|仍|年[0-9]|将"),
    "昨": (None, r"宣布|表示|发布|公布|举行|召开|已|在|指出"),
    "过去": (rf"(?:{_BOUNDARY}|[在与和比同较从于了是变把将像对为])$", r"的|那种"),
    "之前": (rf"(?:{_BOUNDARY}|[他她们与和比较管于据但而])$", None),
    "以前": (rf"(?:{_BOUNDARY}|[他她我们与和比较跟像但而])$", None),
    "日后": (rf"(?:{_BOUNDARY}|[为在便供对])$", None),
    "刚刚": (rf"{_BOUNDARY}$", None),
    "方才": (rf"{_BOUNDARY}$", None),
    "一早": (rf"{_BOUNDARY}$", None),
    "最近": (r"(?<![离得的地心场])(?<!距离)$(?<!)", r"(?!的(?:[一]?[个处家]|医院|城|村|距离|地|位置))"),
    "新年": (None, r"(?!贺|致辞|音乐|快乐|祝福|好|献词|茶话|戏曲|讲话|礼)"),
    "新春": (None, r"(?![贺祝走快茶联招团灯庙市气氛]|的)"),
    "国庆": (r"(?:^|[年在于“，。个迎祝]|的)$", r"假|长假|期间|前|黄金周|当天|档|后"),
    "元宵": (r"年$", r"期间|前|当天"),
    "重阳": (r"(?:^|[年逢])$", r"期间|前|当天"),
    "圣诞": (r"年$", r"$|期间|前|假|当天"),
    "小年": (r"(?:^|[年是方过历])$", r"夜|当天"),
    "黎明": (r"[日天在到]$", r"时分|前"),
    "日间": (r"[日天]$", None),
    "年中": (r"(?:^|[年在于到至，。])$", None),
    "月中": (r"(?:^|[月在于到至，。])$", None),
    "半天": (r"[了假需要花用]$", r"$|时间|假"),
    **dict.fromkeys(("五一", "六一", "七一", "八一", "十一"), (r"年$(?<!)", r"[”\"]?(?:假|长假|小长假|黄金周|期间|前夕|当天|档|节)")),
    **dict.fromkeys(("雨水", "小雪", "大雪", "小满", "白露", "清明"), (r"(?:今天是|今日|迎来|节气中?的?)[“]?$", r"假|小长假|期间|前[后夕]|当天|祭")),
}  # fmt: skip
_BOUND_WORDS = frozenset("早晨晚夜春夏秋冬")


def is_name(text: str, start: int, end: int) -> bool:
    """Whether the span is part of a proper name: 十月革命, 今日头条, 五一广场."""
    if _ALWAYS_NAMES.match(text, start):
        return True
    spelled = not any(char.isascii() for char in text[start:end])
    return spelled and end - start <= 5 and text[start] in NUMERALS + "春秋国" and bool(_NAME_AFTER.match(text, end))


def is_time(text: str, start: int, ends: Sequence[int], steps: Steps) -> bool:
    """Whether a chain of pieces, which end at `ends`, is a time where it stands."""
    end = ends[-1]
    left, words, right = text[max(start - 10, 0) : start], text[start:end], text[end : end + 10]
    alone = not left.strip() and not right.strip(" \n。？！?!")
    if len(ends) > 1:
        return _chain_is_time(steps, left, words, right, text[ends[-2] : end])
    if words in _BOUND_WORDS:
        return False
    if words in _CONDITIONS:
        preceded, followed = _CONDITIONS[words]
        if alone and words != "十一":
            return True
        return bool((preceded and re.search(preceded, left)) or (followed and re.match(followed, right)))
    if words[0].isascii() and _SERIAL_BEFORE.search(left):
        return False
    return _piece_is_time(steps, left, words, right, alone)


def _chain_is_time(steps: Steps, left: str, words: str, right: str, last: str) -> bool:
    first, final = steps[0], steps[-1]
    if isinstance(first, Holiday | SamePeriod) or (isinstance(first, Portion) and first.of is None):
        return False
    if isinstance(first, Nth) and (first.index < 0 or first.weekday):
        return False
    if isinstance(first, Pick) and first.of == "month" and first.index > 31:
        return False
    if isinstance(final, Clock) and last.endswith("点") and not isinstance(steps[-2], DayPart):
        return not re.match(rf"[{NUMERALS}]|意见|建议|要求|主张|共识|也|都", right)
    if words[0] in "早晚" and last == "一点":
        return False
    return _ends_well(final, last.lstrip("的 "), right) and not (words[0].isascii() and _SERIAL_BEFORE.search(left))


_RUNS_ON = {
    # A piece is the start of another word before these.
    "中": r"(?!$|[，。；、,）)\s]|[到至的起前后]|以来|开始)",
    "初": r"[步级中审次期创始选赛心衷]",
    "末": r"[端日班位]",
    "底": r"[部层线盘特薪]",
    "早": r"[已就在前日期于餐饭稻产盘高报]",
    "晨": r"[报练]",
    "晚": r"[会报餐饭宴年期于稻点]",
    "夜": r"[市景色班校游]",
    "春": r"[运耕晚播节招风]",
    "夏": r"[粮收播种令威普]",
    "秋": r"[粮收播种招冬]",
    "冬": r"[奥小储播运麦春]",
    "黎明": r"(?!$|[，。时前])",
    **dict.fromkeys(("雨水", "小雪", "大雪"), r"(?!$|[是当节])"),
}


def _ends_well(step: Step, word: str, right: str) -> bool:
    if word in _RUNS_ON:
        return not re.match(_RUNS_ON[word], right)
    if isinstance(step, Pick) and word.endswith("号"):
        return not re.match("[线楼馆文令院门机房台]", right)
    if isinstance(step, Pick) and word.endswith("日"):
        return not right.startswith(("元", "游"))
    return True


def _piece_is_time(steps: Steps, left: str, words: str, right: str, alone: bool) -> bool:
    step = steps[0]
    match step:
        case Holiday() | SamePeriod() | Portion(of=None):
            return False
        case Nth():
            return step.index > 0 and step.weekday is None and words[0] == "第" and not right.startswith(("届", "级"))
        case Lunar() if words[0] == "初":
            return alone or bool(re.match("那天|当天|[早晚上下]|开[工市业]", right))
        case Named() if words[-1].isdigit():
            return _figures_are_a_date(steps, left, words, right, alone)
        case Pick(unit="month") if len(steps) == 2 and words[0].isdigit() and "月" not in words:
            return alone or words[-1] in "日号" or _short_date_is_one(left, words, right)
        case Pick(unit="month"):
            return 1 <= step.index <= 12 or (alone and step.index > 0)
        case Pick(unit="quarter"):
            return alone or words[0] != "Q" and not words.endswith("季") or left.endswith("年")
        case Pick(of="month"):
            return _day_is_one(step, left, words, right, alone)
        case Pick(of="week") | SolarTerm():
            return not (words[-1] in NUMERALS and re.match(r"[0-9次个名家场起条系直些起般定样致]", right))
        case Clock():
            return alone or _clock_is_one(step, left, words, right)
        case Length() | Offset() | Stretch():
            return _length_is_one(left, words, right)
        case Every():
            return not right.startswith(("均", "级"))
        case Vague():
            return not (words == "日前" and left[-1:] in tuple(NUMERALS))
    return True


def _figures_are_a_date(steps: Steps, left: str, words: str, right: str, alone: bool) -> bool:
    if len(steps) == 3 or re.match(rf" ?(?:{TO}|[、/和]) ?[12][0-9]{{3}}", right):
        return True
    if len(steps) == 2:
        dated = "." not in words or re.search(rf"{_PREPOSITION}$", left) and _FOLLOWS_A_TIME.match(right)
        return alone or bool(dated and not _MEASURE_AFTER.match(right) and not _SCORE_BEFORE.search(left))
    named = re.match(r"[一-鿿“”]{0,8}?(?:会|赛|节|展|论坛|峰|奥运|世界杯|中国|世界|全球|国际)", right)
    return alone or bool(named and 1990 <= int(words) <= 2040 and words != "2000" and not _MEASURE_AFTER.match(right))


def _short_date_is_one(left: str, words: str, right: str) -> bool:
    """3/15 and 3.15 are more often a fraction and a decimal."""
    if re.match(r" ?(?:[上下中]午|晚上|凌晨|[0-9]{1,2}[:：][0-9]{2}|[（(](?:周|星期))", right):
        return True
    if "/" not in words or _MEASURE_AFTER.match(right) or right.startswith(("的", "以上", "以下", "左右")):
        return bool(re.search(r"(?:日期|时间)[:：]$", left)) and not _MEASURE_AFTER.match(right)
    return bool(re.search(r"(?:[定将已]于|截[至止]|日期[:：为是]?|时间[:：]|[0-9][-~至到])$", left)) or bool(
        re.match(r"起|当天|开始|举[行办]|[-~至到][0-9]{1,2}/", right) or (left.endswith("于") and len(words) > 3)
    )


def _day_is_one(step: Pick, left: str, words: str, right: str, alone: bool) -> bool:
    if not 1 <= step.index <= 31 or left.endswith("第"):
        return False
    if alone or words[-1] in NUMERALS:
        return alone or not re.match(r".{2,3}(?:号[线楼馆院门机]|日[内游元])", right)
    if words.endswith("号"):
        placed = re.search(rf"(?:{_BOUNDARY}|{_PREPOSITION}|[是们我他她])$", left)
        return bool(placed and _FOLLOWS_A_TIME.match(right) and not right.startswith("的"))
    if re.match(r"内(?![阁政蒙罗塔])|以内|之内|[元游]|以[上下]|均线", right) or re.search(
        r"(?:拘留|连续|为期|停业|期限为?|超过)$", left
    ):
        return False
    return words != "一日" or bool(re.search(rf"(?:{_PREPOSITION}|{_BOUNDARY})$", left) or right.startswith("电"))


def _clock_is_one(step: Clock, left: str, words: str, right: str) -> bool:
    if left.endswith("时间"):
        return True
    if re.search("[:：∶]", words):
        scored = re.search(r"(?:以|比分|比例|比为|[为成按])$", left) or re.match(
            r".{0,2}(?:胜|击败|不敌|领先|落后|负|平|比)", right
        )
        return step.hour <= 24 and (step.minute or 0) < 60 and not scored
    if step.hour > 24:
        return "时" in words and (step.minute is not None or bool(re.search(rf"{_PREPOSITION}$", left)))
    if "时" in words:
        if words in ("一时", "两时") or (words.endswith("时") and re.match("[代期间段候速区刻空尚效]", right)):
            return False
        return not re.search(r"(?:第|[比率到为][0-9.]*[:：比]|[0-9]比)$", left)
    if re.search("[半钟整刻许]|分", words):
        return not re.search("(?:得|评|分数|成绩)[了为]?$", left) and not right.startswith(("儿", "点"))
    if _RANGE_BEFORE.search(left) or _RANGE_AFTER.match(right) or words[-1] in NUMERALS and "点" not in words:
        return not re.match(rf"[{NUMERALS}]|意见|建议|要求", right) and not _SCORE_BEFORE.search(left)
    if (
        _SCORE_BEFORE.search(left)
        or words.startswith("一点")
        or (step.minute is not None and _MEASURE_AFTER.match(right))
    ):
        return False
    if words.endswith(("多", "左右", "过", "不到", "前后")):
        return True
    listing = words[0] in "两三四五" and not re.search(rf"{_PREPOSITION}$", left) and not right[:1].isalpha()
    return bool(_FOLLOWS_A_TIME.match(right)) and not listing


def _length_is_one(left: str, words: str, right: str) -> bool:
    if left.endswith(("第", "每", "星期", "礼拜")) or re.match(r"[级岁]|大的|龄", right):
        return False
    if words.endswith("日") and not words.endswith(("工作日", "交易日", "自然日", "多日", "数日", "几日", "两日")):
        return not right.startswith(("元", "游", "本", "均线")) and words != "一日"
    if words.endswith("天"):
        return not right.startswith(("然", "线", "文"))
    return (
        not (words.endswith("周") and right.startswith(("期", "边", "围", "刊")))
        and words != "四周"
        or left.endswith(("了", "续", "期"))
    )
