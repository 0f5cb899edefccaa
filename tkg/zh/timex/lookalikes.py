"""Words that look like a time and are none: parts of other words, idioms and other senses."""

import re

from tkg.times.meaning import Holiday, Lunar, Nth, Portion, SamePeriod, Steps
from tkg.zh.timex.figures import BOUNDARY, Setting, is_figure_of_time
from tkg.zh.timex.rules import NUMERALS

DECOYS = """
    提前 面前 眼前 空前 超前 跟前 门前 向前 学前 先后 随后 最后 落后 然后 前后 背后 幕后 售后 之后 以后 此后 其后
    文明 表明 证明 声明 透明 昆明 发明 聪明 光明 鲜明 查明 不明 标明 失去 除去 减去 相当 应当 担当 正当 适当 充当
    合同 共同 不同 相同 协同 连同 如同 陪同 会同 赞同 认同 大同 日本 成本 基本 资本 根本 版本 原本 样本 应该
    以上 加上 线上 网上 会上 马上 海上 路上 登上 踏上 赶上 遇上 以下 旗下 一下 线下 地下 创下 留下 剩下 写下
    首次 再次 多次 此次 本次 这次 一次 两次 人次 其次 依次 车次 层次 批次 艘次 架次 以来 原来 带来 迎来
    发现 出现 实现 体现 表现 呈现 展现 涌现 兑现 显现 再现 重现 浮现 古今 青春 长春 宜春 伊春 华夏 宁夏 春秋
    附近 接近 靠近 临近 邻近 逼近 即将 项目 节目 指数 人数 次数
    总数 不时 交往 刷新 创新 更新 登月 不过 经过 超过 通过 度过
    陕西 山西 广西 江西 广东 山东 河南 湖南 海南 云南 河北 湖北 转入 投入
    青年 少年 老年 中年 成年 童年 开年会 年会 历年 常年 终年 享年 时年 每当 四周围 周围 周末班
    当日本 同日本 同天津 当天津 这天下
    这年头 全天候 全天时 以前年度
    后天性 后天形成 后天的努力 后天努力 后天培养 后天因素 年终奖 年内地 月内地 年底线 当下属 当时机 现在线 现时代
    是日本 是年度 前日本 后日本 明日之星 即日本 隔日本
    新年度 唐代表 元代表 清代表 明代表 商代表
    西汉高速 周天子 天天气 前夜 当夜幕 当夜晚 早年间 复活节岛 每一天 一夜间 一夜之间
    半年报 一日千里 一日三餐 一年四季 一年一度 一天到晚 十年树木 百年大计 千年大计 百年好合 一日之计 一年之计
    一分一秒 三天两头 一时半会 半边天 万年青 万年历 半日游 一周岁 白天鹅 黄昏恋 早上好 晚上好 下午好 上午好 下午茶
    春夏秋冬 秋冬 冬春 春夏 夏秋 圣诞树 圣诞老人 圣诞岛 中秋月饼 腊八粥 腊八蒜 多年生 一年生 未来感 一天天 一年年
    十二时辰 总有一天 有一天 九年义务 最后一天 西周初
    未来得及 悔不当初 寒暑假 说明天气 二月河 年年底 年年初 年年末
    三更半夜 半夜三更 三天打鱼 两天晒网 一日不见 一日之寒 十年寒窗 十年磨一剑 天天向上 百年不遇 千载难逢 遗臭万年
    养兵千日 一日为师 一日夫妻 十年如一日 改天换地 半月板 半月谈 半月刊 半月形 投产后 上下季 整改天 修改天 黑色星期五
    及时 按时 首先 率先 本来 同日方 秋分别 本日历 后日均 以前所未 年年有余 冬季两项 冬季运动
""".split()  # noqa: SIM905
"""Words that end or start with a time word's characters. Reading them whole keeps 文明年 from giving 明年."""

_NEVER = "(?!)"
_AT_START = f"{BOUNDARY}$"
_CONDITIONS = {
    # Each word is a time only where the first pattern ends the text before it, or the second starts the text after it.
    "现": (_NEVER, r"已|正(?!式)|仍|将"),
    "明日": (_NEVER, r"(?!前(?:表示|在|接受|[说称]))"),
    "昨": (_NEVER, r"今两?[天日]|宣布|表示|发布|公布|举行|召开|已|在|指出"),
    "过去": (rf"(?:{BOUNDARY}|[在与和比同较从由于是变把将像对为们])$", r"的|那种|曾|所|一直|从未"),
    "从前": (_NEVER, r"(?![年天日晚一两几线方往面排任])"),
    "将来": (_NEVER, r"(?!到|华|访|临|自)"),
    "之前": (rf"(?:{BOUNDARY}|[他她们与和比较管于据但而])$", _NEVER),
    "以前": (rf"(?:{BOUNDARY}|[他她我们与和比较跟像但而])$", r"也|曾|从未|从来"),
    "日后": (rf"(?:{BOUNDARY}|[为在便供对])$", _NEVER),
    "刚刚": (_NEVER, r"[，,]"),
    "最近": (r"(?s)^(?!.*(?:离[^，。]*|交界|[靠挨走得])$)", r"[，,]"),
    "未来": (r"(?<![创享资引赢领就筑与])$", r"[将会还要]"),
    "新年": (_NEVER, r"(?!贺|致辞|音乐|快乐|祝福|好|献词|茶话|戏曲|讲话|礼|心愿)"),
    "新春": (_NEVER, r"(?![贺祝走快茶联招团灯庙市气氛活的])"),
    "国庆": (r"(?:^|[年在于到“，。个迎祝的])$", r"假|长假|期间|前|黄金周|当天|档|后"),
    "元宵": (r"年$", r"期间|前|当天"),
    "重阳": (r"(?:^|[年逢])$", r"期间|前|当天"),
    "圣诞": (r"年$", r"$|期间|前|假|当天"),
    "小年": (r"(?:^|[年是方过历])$", r"夜|当天"),
    "黎明": (r"[日天在到]$", r"时分|前"),
    "日间": (r"[日天]$", _NEVER),
    "过年": (r"年$", r"期间|前|当天"),
    "下季": (_AT_START, r"将|起"),
    **dict.fromkeys(("女神节", "记者节", "医师节", "鬼节"), (_NEVER, r"(?![目约省奏])")),
    **dict.fromkeys(("地球日", "国庆日"), (_NEVER, r"(?![本益渐趋均])")),
    **dict.fromkeys(("双11", "双12", "双十一", "双十二"), (_NEVER, r"(?![项名个人岁寸英0-9])")),
    "今宵": (_AT_START, r"$"),
    **dict.fromkeys(("明个", "前儿", "后儿"), (_NEVER, r"$|[早晚上下中][上午]")),
    "半天": (r"[了假需要花用]$", r"$|时间|假"),
    **dict.fromkeys(("年中", "月中"), (_NEVER, r"$|[，。、到至的前]|以来|开始|完成|将")),
    **dict.fromkeys(
        ("方才", "一早", "是年", "是日", "听日", "寻日", "琴日", "而家", "宜家", "依家"), (_AT_START, _NEVER)
    ),
    **dict.fromkeys(("开春", "入春", "入夏", "入秋", "入冬"), (_NEVER, r"以来|[以之]?[后前]")),
    **dict.fromkeys(
        ("五一", "六一", "五四", "七一", "八一", "十一"),
        (_NEVER, r"[”\"]?(?:假|长假|小长假|黄金周|期间|前夕|当天|档|节)"),
    ),
    **dict.fromkeys(
        ("雨水", "小雪", "大雪", "小满", "白露", "清明"),
        (r"(?:今天是|）是|节气中?的?)“?$", r"假|小长假|祭|是二十四|、端午|当天|前[后夕]"),
    ),
}
_LAST_CHARACTER_RUNS_ON = re.compile(r"年[轻龄纪级迈满]|天[然色]|周[边围期]|月[台球饼]")
_BOUND = frozenset((*"早晨晚夜春夏秋冬", "每逢"))
_RUNS_ON = {
    # At the end of a chain, each word is the start of another one where its pattern follows.
    "中": r"(?!$|[，。；、,）)\s]|[到至的起前后]|以来|开始)",
    "初": r"[步级中审次期创始选赛心衷]",
    "前期": r"(?!$|[，。、的至到])",
    "末": r"[端日班位]",
    "底": r"[部层线盘特薪]",
    "早": r"[已就在前日期于餐饭稻产盘高报晚]",
    "晨": r"[报练]",
    "晚": r"[会报餐饭宴年期于稻点]",
    "夜": r"[市景色班校游]",
    "春": r"[运耕晚播节招风灌]",
    "夏": r"[粮收播种令威普秋]",
    "秋": r"[粮收播种招冬]",
    "冬": r"[奥小储播运麦春]",
    "尾": r"[气号款巴盘随矿部灯]",
    "过年": r"[龄度底初检]",
    "五四": r"[运精]",
    "黎明": r"(?!$|[，。时前到至])",
    **dict.fromkeys(("年中", "月中"), r"[国央心华共方俄美]"),
    **dict.fromkeys(("新年", "新春"), r"贺|致辞|音乐|祝福|献词|茶话|戏曲"),
    **dict.fromkeys(("雨水", "小雪", "大雪"), r"(?!$|[是当节])"),
}


def is_time(steps: Steps, setting: Setting) -> bool:
    """Whether a chain of pieces is a time where it stands."""
    words, first = setting.words, steps[0]
    if isinstance(first, Holiday | SamePeriod) or (isinstance(first, Portion) and first.of is None):
        return False
    if isinstance(first, Nth) and (first.index < 0 or first.weekday or words[0] != "第"):
        return False
    if setting.last != words:
        runs_on = setting.last in _RUNS_ON and re.match(_RUNS_ON[setting.last], setting.right)
        return not runs_on and is_figure_of_time(steps, setting)
    if words in _BOUND or (
        words[0] not in NUMERALS + "今昨去" and _LAST_CHARACTER_RUNS_ON.match(words[-1] + setting.right)
    ):
        return False
    if words in _CONDITIONS and not (setting.alone and words != "十一"):
        preceded, followed = _CONDITIONS[words]
        return setting.after(preceded) or setting.before(followed)
    if isinstance(first, Lunar) and words[0] == "初":
        return setting.alone or first.month is None or setting.before("那天|当天|[早晚上下]|开[工市业]")
    return is_figure_of_time(steps, setting)
