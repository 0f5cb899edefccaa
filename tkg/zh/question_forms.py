"""What a question asks for, and which of its words name the events."""

import re
from itertools import pairwise
from typing import Literal, NamedTuple

from tkg.zh.dictionary import plain
from tkg.zh.keywords import FIRST
from tkg.zh.synonyms import is_act
from tkg.zh.words import words as tagged

Kind = Literal[
    "timeline", "before", "after", "during", "between", "when", "first", "last", "order", "gap", "latest", "search"
]  # fmt: skip
"""`order` asks which of two events came first, and `gap` how long lay between them."""


class Question(NamedTuple):
    kind: Kind
    x: str
    """The words for the event or the subject. In a question about two events, the subject that they share."""
    context: str = ""
    """Other words, which tell the story and not the event: 访问期间 in 访问期间，他是哪天道歉的."""
    pairs: tuple[tuple[str, str], ...] = ()
    """The ways to read two events, the likeliest first: 和 and 到 may also stand inside the words for one."""
    in_order: bool = False
    """Whether the wording says that the first of the two came first."""


_POLITE = re.compile(
    r"^(?:(?:请问|请?告诉我|我?想知道|我?想问一?下?|麻烦你?|(?:帮我|给我|请)?(?:查|问|说|讲|看)(?:一下|下|查|说|讲|看)|你知道|请)[，,:：\s]*)+"
    r"|(?:来着|[\s？?。.！!呢啊呀哈啦嘛])+$"
)
_ADVERBS = "(?:都|还|又|曾经?|到底|究竟|一共|总共|大概|分别|后来|后面|接着|主要)*"
_WHICH_THINGS = "(?:什么|哪些|啥|乜嘢?|咩)"
_THINGS = "(?:事情|事件|事儿?|大事|新闻|情况|进展|动静|消息|动作|活动|后续|变化|节点|程序|反应|发展|动态|行动)"
_WHAT = re.compile(
    rf"{_ADVERBS}(?:发生|出现|经历|经过|[出有做干搞忙])[了过]?有?一?些?{_WHICH_THINGS}(?:样的)?(?:别的|其他)?"
    rf"(?:重要的?|重大|新的?)?{_THINGS}?|的?{_THINGS}(?:都?有哪些|是{_WHICH_THINGS}|如何)|的{_THINGS}$"
    rf"|{_ADVERBS}(?:走势|情况|事情|局势|结果)?是?(?:怎么样?|怎样|咋样|如何)(?:发展|了|的|$)+"
)
_STORY = re.compile(
    r"(?:帮我|给我)?(?:梳理|回顾|整理|介绍|总结)一?下?|的?(?:来龙去脉|前因后果|时间[线轴表]|始末|大事记|[全整]个?过程|(?:事情)?经过$"
    r"|的(?:经过|过程))(?:是(?:什么|啥|怎么?样的?)|如何)?|(?:到底)?是?(?:怎么|咋)一?回事儿?"
)
_WHEN = re.compile(
    r"是?(?:在|(从))?(?:(?:什么|啥|甚么)(?:时候|时间|日子)|何时|几时|多会儿?|哪一?(?:天|日|年|个月)|"
    r"(?:哪年|几月)?几[月日号点]份?)+(?(1)起?)(?:的事儿?$)?|的(?:具体)?(?:时间|日期)(?:是(?:什么|多少)?)?$"
)
_LAST = re.compile("(?:最后|最近|最新|上)的?一[次回]|上[次回]|最晚")
_LATEST = re.compile(
    rf"(?:现在|目前|如今|最后)?{_ADVERBS}(?:有{_WHICH_THINGS}?|有没有)?(?:最新|最近|近期|新)的?(?:{_THINGS}|走势|状况|结果|局势)"
    rf"|(?:现在|目前|如今|最后|最终|后来|最近)(?:的?{_THINGS})?{_ADVERBS}是?(?:怎么样?|怎样|咋样|如何|{_WHICH_THINGS}情况)"
    rf"|(?:现在|目前)?(?:进展|发展|进行|走)?到(?:哪一?步|什么[地阶程].|哪儿?了)|近况|现状|最新|最近(?=.*{_WHICH_THINGS})"
)
_TRAILER = re.compile(rf"[，,]?(?:是{_WHICH_THINGS}|有哪些|怎么?样|咋样|如何|[了有没吗的])+$")
_SIDE = re.compile(
    r"(?P<before>[之以]前|(?<![目日此提空生眼])前夕?(?=[，,]|$))|(?P<after>[之以过]后|以来|(?<![最随此前背幕落])后(?=[，,]|$))"
    r"|(?P<during>期间|的?过程中|的?同时|的时候|的?[当那]天|的?当日|的?同一天|当时|(?<![\d小几何])时(?=[，,]|$))"
)
_CAUSE = re.compile(
    r"(?P<before>的(?:起因|前因|导火索|背景)|^是?什么(?:导致|引发)了?)|(?P<after>的(?:后续|后果|余波)|(?:导致|引发)了?什么)"
)
_SETTING = re.compile(
    r"(.{3,}?)(?:期间|的时候|[之以]?[前后](?=[，,])|[之以][前后]|时(?=[，,]))[，,]?(?=.*[^是的，,]{2})"
)
_HOW_LONG = re.compile(
    rf"[，,]?(?:[这之中]间|前后|{_ADVERBS}|相?[隔差距]|间隔|[过用花等经历早晚有是了])*"
    r"(?:多久|多长时间|多少(?:天|年|个月|时间|小时)|(?<![这那前近好十头])第?几(?:天|年|个月|周|个?小时))(?:[之以]?后|时间)?"
)
_WHICH_FIRST = re.compile(
    r"[，,]?(?:是|到底|究竟|这?两件事)*(?:哪一?[个件边]事?|谁|孰)(?:事件)?(?:发生[得的]?)?(?:更|比较|较|在|最)?[先早前后晚]"
    r"(?:，?(?:哪个|谁|孰)在?后)?|的?先后(?:顺序|关系)?(?:是什么|如何)?"
)
_ORDER_FORMS = (
    r"(?P<shared>.*?)[，,]?是?先(?P<x>.+?)[，,]?还是先(?P<y>.+)",
    r"(?P<shared>.*[，,])?是?(?P<x>.+?)(?:在[先前]|[先早])[，,]?还是(?P<y>.+?)(?:在[先前]|[先早])",
    r"(?P<shared>.*[，,])?是?(?P<x>.+?)先(?P<verb>.+?)[，,]?还是(?P<y>.+?)先.*",
    r"(?P<x>.+?)是?(?:发生)?在(?P<y>.+?)[之以]?[前后][，,]?还是[之以]?[前后].*",
    r"(?P<x>.+?)(?:是不是|是否|是)(?:发生)?在(?P<y>.+?)[之以][前后](?:发生)?的?吗?",
    r"(?P<x>.+?)(?:是不是|是否)?比(?P<y>.+?)(?:发生得)?更?[早晚先](?:还是更?[早晚后])?吗?",
    r"(?P<x>.+?)(?:是不是|是否)?[早晚先]于(?P<y>.+)",
)
_AND = re.compile(
    r"以及|还是|距离?|[和与跟同及到至比、]|(?<![撤逃脱分隔远])离(?![开世职任婚境])|[之以]?后|(?<=\S) +(?=\S)"
)
_ASKS = re.compile(r"吗$|[？?]|什么|啥|谁|哪|多[少久长大]|几[天个人名次]|怎|咋|为何|如何|是否|是不是|有没有|了没")


def read_question(text: str) -> Question:
    """Any text is read as some question. Bare words ask for their timeline, and an unknown form for a search."""
    asked = plain(text).strip()
    text = _POLITE.sub("", asked) or asked
    if two := _read_two(text):
        return two
    if when := _WHEN.search(text):
        words = f"{text[: when.start()]}，{text[when.end() :]}"
        setting = _SETTING.match(words)
        context, words = (setting[1], words[setting.end() :]) if setting else ("", words)
        if _LAST.search(words):
            return Question("last", _LAST.sub(" ", words), context)
        return Question("first" if FIRST.search(words) else "when", words, context)
    if _LATEST.search(text) and not re.search("[之以]后.*(?:后来|最后|最终)|后[，,](?:后来|最后|最终)", text):
        return Question("latest", _TRAILER.sub("", _WHAT.sub(" ", _LATEST.sub(" ", text)).strip()))
    words = _WHAT.sub("，", text).strip("，, ")
    if words != text:
        words = _marking_sides(words)
    if sides := [side for side in _SIDE.finditer(words) if side.start() > 1]:
        # In 访问期间会见之后, the question is about the meeting.
        side = next((side for side in sides if side.lastgroup != "during"), sides[0])
        return Question(
            _kind(side), re.sub("^(?:在|自从)", "", words[: side.start()]), words[side.end() :].strip("，, ")
        )
    if cause := _CAUSE.search(text):
        return Question(_kind(cause), _TRAILER.sub("", _WHAT.sub("", _CAUSE.sub("", text))))
    if _STORY.search(text) or words != text or not _ASKS.search(asked):
        return Question("timeline", _STORY.sub("", words).strip("，, "))
    return Question("search", text)


def _marking_sides(text: str) -> str:
    """Put a comma after a 前 or 后 that is a word of its own and follows a verb, unlike that of 美国前总统."""
    if not re.search("[前后].", text):
        return text
    pairs = pairwise(tagged(text))
    ends = [word.end for last, word in pairs if word.text in "前后" and (last.tag[0] == "v" or is_act(last.text))]
    return f"{text[: ends[0]]}，{text[ends[0] :]}" if ends else text


def _kind(match: re.Match[str]) -> Kind:
    return "before" if match["before"] else "after" if match["after"] else "during"


def _read_two(text: str) -> Question | None:
    if which := _WHICH_FIRST.search(text):
        return _joined("order", text[: which.start()], verb=text[which.end() :])
    if (length := _HOW_LONG.search(text)) and not _WHEN.search(text):
        head, tail = text[: length.start()], text[length.end() :].strip("，,的")
        if len(tail) > 1:
            shared, _, head = head.rpartition("从")
            return Question("gap", shared, pairs=((re.sub("[之以]?后$", "", head), tail),), in_order=True)
        return _joined("gap", head)
    for form in _ORDER_FORMS:
        if match := re.fullmatch(form, text):
            parts = match.groupdict("")
            verb = parts.get("verb", "")
            return Question("order", parts.get("shared", ""), pairs=((parts["x"] + verb, parts["y"] + verb),))
    if between := re.fullmatch(r"在?(.+?)[之中]间[，,]*", _WHAT.sub("", text)):
        return _joined("between", between[1])
    return None


def _joined(kind: Kind, text: str, verb: str = "") -> Question | None:
    """Two events with a conjunction between them, after the subject that they share."""
    opening = re.match(r"(.*?)从|([^，,]+)[，,](?![和与跟到还])(?=.+[和与跟到].)", text)
    shared, text = (opening[1] or opening[2] or "", text[opening.end() :]) if opening else ("", text)

    def rank(joint: re.Match[str]) -> tuple[bool, bool, bool]:
        # 到 also ends verbs (找到), so it gives way to the other conjunctions, unless 从 calls for it.
        is_expected = (joint[0] in "到至") == bool(opening and opening[1] is not None)
        return text[joint.start() - 1] not in "，,", joint[0][-1] in "同及比离后 ", not is_expected

    joints = sorted((joint for joint in _AND.finditer(text) if 0 < joint.start() < joint.end() < len(text)), key=rank)
    best = [joint for joint in joints if rank(joint) == rank(joints[0])]
    pairs = tuple((text[: joint.start()] + verb, text[joint.end() :] + verb) for joint in best[:3])
    return Question(kind, shared, pairs=pairs, in_order=best[0][0][-1] in "到至后") if pairs else None


_DAY = r"(?:\d{1,2}|[一二三四五六七八九十]{1,3})"
DATE = re.compile(
    r"(?:(?:\d{4}年|[今去前]年|[上下]半年|第?[一二三四]季度|"
    + _DAY
    + r"月(?:份|[初底中]|[上中下]旬)?(?:"
    + _DAY
    + r"[日号])?"
    r"|\d{4}(?:-\d\d){1,2}|[今昨前明]天|[上本这下]个?(?:周|星期|月)[一二三四五六日天]?|(?:最?近|过去)[\d一两二三四五六七八九十半]+个?[天周月年])"
    r"(?:[到至](?=\d|[今昨])(?:\d{1,2}[日号])?)?)+(?:以来)?"
)
"""A date or period among other words. The time grammar reads it; this only spares most questions its loading."""

MAY_BE_DATE = re.compile(
    r"[\d\s:：/.~—–－\-TWQH零〇一二两三四五六七八九十半年月日号周天时点分秒旬季度代世纪星期礼拜第个份"
    r"今昨明前后去上下本这近最过中初底末早晚午夜凌晨间春夏秋冬从至到以来节元旦国庆除夕]+",
    re.IGNORECASE,
)
NO_YEAR = re.compile(rf"从?(?:{_DAY}月|\d\d?-\d\d?$)")

SUGGESTED = ("{}的来龙去脉", "{}最新进展", "{}之前发生了什么", "{}是什么时候")
"""Questions to try: two about a story, and two about an event."""


def short_line(summary: str) -> str:
    """The start of a summary, without its dates, as the words for the event in a suggested question."""
    day = rf"[于於]?(?:当地时间|當地時間)?(?:{DATE.pattern}|\d\d?日|[今昨][日晨晚])"
    summary = re.sub(rf"{day}(?:[上下中]午|凌晨|晚[上间間]?|早[上晨])?(?:\d+[时時](?:\d+分)?)?，?", "", summary)
    parts = re.split(r"[，,：:；;！!|｜]|(?<![ -~])\s+(?![ -~])", summary)
    return next((part for part in parts if len(part) > 6), summary)[:24]
