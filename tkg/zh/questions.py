"""The forms of question that `ask` reads, and the words that matter in naming an event."""

import re
from typing import Literal, NamedTuple

Form = Literal["before", "after", "during", "when", "which", "between", "what"]

FORMS = (
    "X之前发生了什么",
    "X之后发生了什么",
    "X期间发生了什么",
    "X是什么时候",
    "X和Y哪个先",
    "X和Y之间发生了什么",
    "2025年3月发生了什么",
    "X的经过",
)


class Question(NamedTuple):
    form: Form
    readings: list[tuple[str, ...]]
    """What X, or X and Y, may be. 和 may also stand inside a name, so two events can be read in several ways."""


_POLITE = re.compile(
    r"^(?:请问|请告诉我|告诉我|请|我想知道|想知道|帮我查一?下|查一下)[，,:：\s]*|[\s？?。.！!呢吗啊呀]+$"
)
_WHAT = (
    r"[，,\s]*(?:都|还|又|曾经?|到底|究竟)*(?:发生|出现|出|有)[了过]?有?(?:什么|哪些|些什么|啥)(?:样的)?(?:重要的?)?"
    r"(?:事情?|事件|事儿|大事|新闻|情况|进展)?|的(?:事情?|事件|大事|新闻|情况|进展)(?:有哪些|是什么)?|(?:怎么样?|怎样|如何)了"
)
_WHEN = r"(?:什么时候|什么时间|何时|哪一?天|哪一?年|几月几[日号]|几号|几点|啥时候)"
_WHICH = r"[，,\s]*(?:是|到底|究竟)*(?:哪一?个|哪一?件事?|谁|孰)(?:事件)?"
_FORMS: tuple[tuple[Form, str], ...] = (
    (
        "which",
        rf"(?P<xy>.+?){_WHICH}(?:发生[得的]?)?(?:更|比较|较|在)?[先早前后晚](?:发生的?)?(?:，?(?:哪个|谁|孰)在?后)?",
    ),
    ("which", r"(?P<xy>.+?)的?先后(?:顺序|关系)?(?:是什么|如何)?"),
    ("which", r"(?P<x>.+?)是?(?:发生)?在(?P<y>.+?)之?[前后]还是之?[前后](?:发生的?)?"),
    ("which", r"(?P<x>.+?)(?:是不是|是否|是)(?:发生)?在(?P<y>.+?)[之以][前后](?:发生的?)?"),
    ("which", r"(?P<than>.+?比.+?)(?:发生得)?更?[早晚先](?:还是更?[早晚后])?"),
    ("which", r"(?P<x>.+?)(?:是不是|是否)?[早晚先]于(?P<y>.+)"),
    ("between", rf"[在从]?(?P<xy>.+?)之间(?:{_WHAT})?"),
    ("when", rf"(?P<x>.+?)(?:是|发生)*[在于]?{_WHEN}(?:发生的?|的事?)?"),
    ("when", rf"(?P<x>.+?)(?:是|将|会)*[在于]?{_WHEN}(?P<verb>[^的]+)的?"),
    ("when", r"(?P<x>.+?)(?:发生)?的(?:时间|日期)是?(?:什么|多少)?"),
    ("before", rf"在?(?P<x>.+?)(?:[之以]前(?:{_WHAT})?|前夕?(?:{_WHAT}))"),
    ("after", rf"(?:在|自从)?(?P<x>.+?)(?:(?:[之以过]后|以来)(?:{_WHAT})?|后(?:{_WHAT}))"),
    (
        "during",
        rf"在?(?P<x>.+?)(?:(?:期间|的?过程中|的同时|的时候)(?:{_WHAT})?|(?:当天|当时|(?<![\d小])时)(?:{_WHAT}))",
    ),
    ("what", rf"在?(?P<x>.+?)(?:{_WHAT})"),
    ("what", r"(?P<x>.+?)的(?:经过|时间线|来龙去脉|始末)(?:是什么|是怎样的|如何)?"),
)
_AND = re.compile(r"\s*(?:以及|还是|[和与跟同及到至、])\s*")
_THAN = re.compile("(?:是不是|是否)?比")


def read_question(text: str) -> Question | None:
    text = _POLITE.sub("", text.strip())
    if re.match("[之以][前后]|期间", text):
        return None
    for form, pattern in _FORMS:
        if match := re.fullmatch(pattern, text):
            found = match.groupdict()
            if both := found.get("xy") or found.get("than"):
                joint = _THAN if "than" in found else _AND
                cuts = (cut for cut in joint.finditer(both) if cut.start() > 0 and cut.end() < len(both))
                readings: list[tuple[str, ...]] = [(both[: cut.start()], both[cut.end() :]) for cut in cuts]
            elif "y" in found:
                readings = [(found["x"], found["y"])]
            else:
                readings = [(found["x"] + found.get("verb", ""),)]
            if readings:
                return Question(form, readings)
    return None


LOOKS_LIKE_DATE = re.compile(
    r"[\d\s:：/.~—–－\-TWQH零〇一二两三四五六七八九十半年月日号周天时点分秒旬季度代世纪星期礼拜第个份"
    r"今昨明前后去上下本这近最过中初底末早晚午夜凌晨间春夏秋冬从至到]+"
)
"""Spares a question about an event the loading of the time grammar."""

DATE_FIRST = re.compile(
    r"((?:\d{4}年|[今去前]年|\d{1,2}月|(?<=月)\d{1,2}[日号])+|\d{4}(?:-\d\d){1,2}|(?:19|20)\d\d(?!\d))的?(\D.+)"
)
"""2023年土耳其地震: a date that narrows down the event which follows it."""

NO_YEAR = re.compile(r"\d+月(?:\d+[日号])?")

FILLER = re.compile(
    r"发生|进行|正式|成功|宣布|事件|事情|这次|那次|此次|一事|[的了]$|[\W_]+|(?<=\w\w)"
    r"(?:举行|(?<!目)的|了|(?<!存)在|(?<!共)和(?![平谈解约])|(?<!参)与|就(?![任职业绪])|(?<![反应])对(?![接话等抗峙]))(?=\w\w)"
)
"""What a user may say, or leave out, in naming an event. The 就 of 就任 and the 对 of 对接 are no such words."""

DEGREE = re.compile("特大|重大|严重|强烈|大规模|大范围|(?<=..)(?<!加拿)大(?=[^学会使桥厦坝楼].$)")
"""Left out where the phrase matches nothing with it: 西班牙大停电."""

_VERBS = "开始 启动 开启|返回 返航|罢免 免职 解职|停电 断电|通话 通电话"
_NAMES = (
    "世卫组织 世界卫生组织|世贸组织 世界贸易组织|欧盟 欧洲联盟|印尼 印度尼西亚|消博会 消费品博览会|"
    "链博会 供应链促进博览会"
)
ALSO_CALLED = {word: tuple(group.split()) for group in f"{_VERBS}|{_NAMES}".split("|") for word in group.split()}
"""Synonyms that find X and have no part in the index or the links."""

ALSO_NAMED = frozenset(re.split("[ |]", _NAMES))
"""Those of them that are names."""

INSIDE_A_NAME = (
    "(?<=南)苏丹|(?<=白)俄罗斯|(?<=内)蒙古|(?<=索)马里|(?<=北)爱尔兰|(?<=新)墨西哥|(?:(?<=新)|(?<=赤道))几内亚|"
    "(?<=几内亚)比绍|(?<=印度)(?:尼西亚|洋)|(?<=罗马)尼亚|(?<=马里)(?:兰|乌波尔)|(?<=尼日)利亚"
)
"""Matches at a point within a place's name where another place's begins or ends."""

_MODIFIERS = r"[^\W\d的了在和与及或并后前时将已是对向等]{0,10}?"

BODY_OF = re.compile(_MODIFIERS + "(?:理事会|委员会|组织|基金会|协会|机构|办事处|法院|署|公约|条约|协定)")
"""After a name, it makes the name of something else: to leave 联合国人权理事会 is not to leave 联合国."""

PEOPLE_OF = re.compile(
    _MODIFIERS + "(?:救援|医疗队|[查探象震]局|中心|台网|使馆|红十字|政府|总统|总理|外交部|媒体|公民|游客)"
)
"""After a place, it shows that the place only says where someone is from."""

OF_A_PLACE = ("地震", "洪水", "滑坡", "泥石流", "海啸", "雪崩", "喷发")
"""The kinds of event that befall a place, and not its people wherever they are."""

SHORT_FOR = {"访华": "访问中国", "访美": "访问美国", "访俄": "访问俄罗斯", "访日": "访问日本", "访韩": "访问韩国"}

ANY_OF_TYPE = {"事故": "accident", "灾害": "disaster", "袭击": "attack"}
"""Words that name a whole type of event."""

OPTIONAL_ENDING = "省市县州区国"

NUMERALS = "〇零一二两三四五六七八九十百千"

SPEAKS_OF = re.compile(
    "称|表示|说|要求|呼吁|敦促|认为|谴责|批评|警告|反对|支持|欢迎|祝贺|慰问|援|赴|向|就|关于|针对|有关"
)
"""Between a name and a trigger, it shows that the event befell someone else."""

NOT_SO = re.compile("[未没不无非防若]|如果|可能|假如|模拟|否认|谣")

WISHED_BEFORE = re.compile("反对|是否|能否|寻求|申请|如果|若|一旦|呼吁|阻止|避免|防止|不会|放弃|考虑|希望")
WISHED_AFTER = re.compile("的?问题|前提|可能|条件|不现实|与否|或(?!已|致|造成|导致)|传言|谣言")
"""In the clause of an event with no date of its own, they show that it is talked of rather than reported."""

WORKED_FOR = re.compile("推动|支持|争取|促成|敦促|力争|谋求")
"""Before an event that is still to come, it makes that an aim and no plan."""

STANDING_BODIES = ("政府", "内阁", "议会", "国会", "军方", "军队", "央行")
"""They are in the news on many subjects at once, so the name of one is no story."""

SOMEONE = re.compile("(?<!其)[他她]")

MAKES_A_NAME = re.compile("[局台带区场队站塔舱]|(?<!戒严)令|中心|预警|演[练习]|风险|专家|保险|监测|工程|基地")
"""After 地震 or 发射 it makes the name of a body, a place or a precaution."""

STILL_AHEAD = re.compile("在即|倒计时|还有|筹备|彩排|合练|演练|临近|准备|窗口|^式?之?前(?!往)")
"""In the rest of its clause, it shows that an event is looked forward to, whatever date the clause has."""

DATES_ANOTHER = re.compile("是|进入|距|出席|参加|就(?![职任])|针对|关于")
"""Between a date and a trigger, it shows that the date is not the event's."""

RECALLED = re.compile(
    r"[^，。]{0,5}(?:[天月年周]之?后|周年)|后的?第|的?(?:初步)?(?:调查|原因|报告|协议(?![^，。]{0,12}生效)|谈判|遇难者)"
)
"""After a trigger, it shows that the clause's date is that of something later: 返回两个月后, 坠机调查."""

NOT_THE_PLACE = re.compile(r"时间|\d+月\d+日电|\d+日电")
"""After a name: 北京时间, or a dateline."""

UP_TO = "截至"
"""The date after it is that of a count, not of what caused it."""

BEGINS = ("启动", "开始", "实施", "举行", "举办", "召开", "爆发", "开启", "生效", "开幕", "揭幕")
"""Verbs that report the event named beside them."""

OCCASION = re.compile("(?:会|会议|论坛|[术化影]节|展|赛|世界杯)$")
"""What is dated by its opening, though it is named on every day that it lasts."""

ENDS = ("闭幕", "落幕", "结束", "闭幕式")
"""Verbs that close the event named beside them."""

DECLARES = ("宣布", "发布", "颁布", "下达")
"""The same, but only just before it: 宣布戒严."""


def in_chinese_numerals(text: str) -> str:
    """神舟20号 as the news writes it."""

    def spelled(match: re.Match[str]) -> str:
        tens, units = divmod(int(match[0]), 10)
        digits = " 一二三四五六七八九"
        return (f"{digits[tens] if tens > 1 else ''}十" if tens else "") + digits[units].strip()

    return re.sub(r"(?<![\d.])[1-9]\d?(?=[号届大次])", spelled, text)
