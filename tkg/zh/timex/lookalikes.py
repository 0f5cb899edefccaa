"""Words that look like a time and are none: parts of other words, idioms and other senses."""

import re
from pathlib import Path

from tkg.times.meaning import Holiday, Lunar, Nth, Portion, SamePeriod, Shift, Steps
from tkg.zh.timex.figures import BOUNDARY, Surroundings, is_figure_of_time
from tkg.zh.timex.rules import NUMERALS

DECOYS = Path(__file__).with_name("decoys.txt").read_text(encoding="utf-8").split()
"""Words that end or start with a time word's characters. Reading them whole keeps 文明年 from giving 明年."""

_NEVER = "(?!)"
_AT_START = f"{BOUNDARY}$"
_NOT_IN_A_WORD = r"(?<![钢提风弹抚搜追找探收聆倾旁试打爱想去来好视接监探])$"
_NOT_TODAY = r"[次届个昔番朝人古井村田野川泽尾治音译麦冠]"
_CONDITIONS = {
    # Each word is a time only where the first pattern ends the text before it, or the second starts the text after it.
    "现": (_NEVER, r"已|正(?!式)|仍|将|为|担任|身[在处]|决定|汇率|居|就|作出"),
    "明日": (_NEVER, r"(?!前(?:表示|在|接受|[说称]))"),
    "今": (r"[一-鿿A-Za-z）)」”]$", r"[（(起明]|宣布|表示|发布|公布|举行|召开"),
    "明": (_NEVER, r"起(?![诉来草见点源])|续[审讯。]|登场|开[幕跑审]|上路|[（(](?:[0-9]{1,2}月)?[0-9]{1,2}日[）)]"),
    "如今": (_NEVER, r"(?!年[0-9初底]|[天日][上下])"),
    "时下": (_NEVER, r"(?![降跌滑调])"),
    "后日": (_NEVER, r"(?!前)"),
    "上日": (rf"(?:{BOUNDARY}|[较比于的])$", _NEVER),
    "旧年": (_NEVER, r"(?![代历])"),
    "连日": (_NEVER, r"(?![报本])"),
    "古代": (_NEVER, r"(?!表)"),
    "长年": (_AT_START + r"|[我他们国是]$", _NEVER),
    "前期": (rf"(?:{BOUNDARY}|[在过])$", r"[已就曾]"),
    "以后": (rf"(?:{BOUNDARY}|[我他她们示望])$", _NEVER),
    "往后": (_AT_START, r"将"),
    "过往": (_NEVER, r"(?![车船行旅群的]|[，。])"),
    "当季": (_NEVER, r"营收|收入|净利|利润|亏损|[同环]比|销量|业绩"),
    **dict.fromkeys(("前月", "前周", "前季"), (r"[较比于从]$", _NEVER)),
    **dict.fromkeys(("早盘", "早高峰"), (_NEVER, _NEVER)),
    **dict.fromkeys(("寻日", "琴日", "听日", "寻晚", "琴晚", "听晚", "听朝"), (_NOT_IN_A_WORD, _NEVER)),
    **dict.fromkeys(("寻夜", "琴夜", "听夜", "寻夜间", "琴夜间", "听夜间"), (_NEVER, _NEVER)),
    "过去": (rf"(?:{BOUNDARY}|[在与和比同较从由于是变把将像对为们但依])$", r"那种|曾|所|一直|从未|始终|经验|的"),
    "从前": (_NEVER, r"(?![年月周季天日晚一两几线方往面排任])"),
    "将来": (_NEVER, r"(?![到华访临自犯台港京])"),
    "之前": (rf"(?:{BOUNDARY}|[他她们与和比较管于据但而])$", _NEVER),
    "以前": (rf"(?:{BOUNDARY}|[他她我们与和比较跟像但而])$", r"也|曾|从未|从来"),
    "日后": (rf"(?:{BOUNDARY}|[为在便供对到了信但则望待响])$", r"[将可会再若]"),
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
    **dict.fromkeys(("上季", "下季"), (r"(?<![线以旗上])$", _NEVER)),
    **dict.fromkeys(("女神节", "记者节", "医师节", "鬼节"), (_NEVER, r"(?![目约省奏])")),
    **dict.fromkeys(("地球日", "国庆日"), (_NEVER, r"(?![本益渐趋均])")),
    **dict.fromkeys(("双11", "双12", "双十一", "双十二"), (_NEVER, r"(?![项名个人岁寸英0-9])")),
    "今宵": (_AT_START, r"$"),
    **dict.fromkeys(("明个", "前儿", "后儿"), (_NEVER, r"$|[早晚上下中][上午]")),
    "半天": (r"[了假需要花用]$", r"$|时间|假"),
    **dict.fromkeys(("年中", "月中"), (_NEVER, r"$|[，。、到至的前]|以来|开始|完成|将")),
    **dict.fromkeys(("方才", "一早", "是年", "是日", "而家", "宜家", "依家"), (_AT_START, _NEVER)),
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
_BOUND = frozenset((*"早晨晚夜春夏秋冬", "每逢", "每到"))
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
    "冬": r"[奥小储播运麦春盟]",
    **dict.fromkeys(("春季", "夏季", "秋季", "冬季"), r"联?赛|奥"),
    "尾": r"[气号款巴盘随矿部灯]",
    "过年": r"[龄度底初检]",
    "五四": r"[运精]",
    "黎明": r"(?!$|[，。时前到至])",
    **dict.fromkeys(("年中", "月中"), r"[国央心华共方俄美]"),
    **dict.fromkeys(("新年", "新春"), r"贺|致辞|音乐|祝福|献词|茶话|戏曲"),
    **dict.fromkeys(("雨水", "小雪", "大雪"), r"(?!$|[是当节])"),
}


_ENDS_IN_A_NOUN = ("网上", "会上", "海上", "路上")
_WEEK_OR_MONTH = r"个?(?:星期|礼拜|周(?![某边围密到期])|月(?![球亮台饼])|季)"


def is_decoy(around: Surroundings) -> bool:
    """Whether a decoy is the word that it seems. In 国会上周通过 and 上海上月, 上 belongs to the time."""
    if around.words not in _ENDS_IN_A_NOUN or not around.before(_WEEK_OR_MONTH):
        return True
    return around.after(rf"(?:{BOUNDARY}|在[^，。]{{0,9}})$")


def is_time(steps: Steps, around: Surroundings) -> bool:
    """Whether a chain of pieces is a time where it stands."""
    words, first = around.words, steps[0]
    if isinstance(first, Holiday | SamePeriod) or (isinstance(first, Portion) and first.of is None):
        return False
    if isinstance(first, Nth) and (first.index < 0 or first.weekday or words[0] != "第"):
        return False
    if around.last != words:
        runs_on = around.last in _RUNS_ON and re.match(_RUNS_ON[around.last], around.right)
        return not runs_on and is_figure_of_time(steps, around)
    if words in _BOUND or (
        words[0] not in NUMERALS + "今昨去" and _LAST_CHARACTER_RUNS_ON.match(words[-1] + around.right)
    ):
        return False
    if words == "过去" and around.after("刚$"):
        return False
    if words == "今" and isinstance(first, Shift) and (around.after("[至于到距]$") or around.before(_NOT_TODAY)):
        return False
    if (words[0] in "寻琴听" or words == "上日") and around.before("[本语文元子常会程]"):
        return False
    if words in _CONDITIONS and not (around.alone and words != "十一"):
        preceded, followed = _CONDITIONS[words]
        return around.after(preceded) or around.before(followed)
    if isinstance(first, Lunar) and words[0] == "初":
        new_year = around.before("那天|当天|[早晚上下]|开[工市业]") or re.search("春节|除夕|正月", around.further_left)
        return around.alone or first.month is None or bool(new_year)
    return is_figure_of_time(steps, around)
