"""The few words of a sentence or a headline that say who did what."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from tkg.records import Span
from tkg.zh.sentences import CLAUSE_ENDS
from tkg.zh.stances import looks_back

LONGEST_LINE = 76

_SHORTEST_LINE = 14
_SHORTEST_STATEMENT = 12
_CLAUSE = re.compile(
    rf"(?:[^{CLAUSE_ENDS}（(“「《]+|(?<=\d)[,:：](?=\d)|[（(][^）)]{{0,40}}[）)]|[“「《][^”」》]{{0,30}}[”」》]|[（(“「《])+"
)
_PREAMBLE = re.compile(
    r"(?:原标题[：:]|【[^】]{0,24}】|[（(][^）)]{0,40}[）)]"
    r"|[^，。]{0,24}?[日号] - |[^，。]{0,24}?[日号] ?(?:[电讯](?![话视影力池])[）)]?|消息|报道)"
    r"|[^，。]{2,8}?讯(?=[\s（(0-9])"
    r"|(?:根?据|综合)[^，。]{1,26}?(?:报[道导]|消息|了解|介绍|悉)称?[，,：:]"
    r"|(?:此外|另外|同时|与此同时|不过|但是|然而|随后|此前|其中|对此|因此|据悉|其后)[，,]"
    r"|[而但][是且]?|[\s，,：:、”」—-])+"
)
_UNFINISHED = re.compile("(?:[上时后中下前]|期间|称|表示|公告|声明|通报|消息|微博|发文|获悉|了解到)$")
_SITE_NAME = re.compile(r"(?<=.{8})(?:\s*[|｜_丨][^|｜_丨]{0,12}|\s*-+[^-0-9]{2,8})+$")
_COLUMN_NAME = re.compile(
    r"\s*(?:【[^】]{0,12}】|[^|｜丨／]{1,8}[|｜丨／]|(?:快讯|突发|最新|刚刚|独家|重磅|视频|组图)[！!：:，,])\s*(?=.{8})"
)
_ASIDE = re.compile(
    r"\s?[（(](?:[^）)\u3400-\u9fff]{1,60}|[前後后]?[左中右图圖][一二三0-9]?"
    r"|[男女]，[^）)]{1,20}|以?下[简簡]?[称稱][^）)]{1,20})[）)]"
)
_FRAGMENT = re.compile(
    "^(?:[因但并而也还又却其这该他她将已对#]|由于|随后|导致|造成|包括|根?据|图为|报道)|[？?]$|（全文）"
)
_BREAK = re.compile(r"[，,；;！!：:\s]+")
_MODIFIES = re.compile("[^，, ]{0,6}?(?:的|期间|之?[前时后](?:[，,]|$))")
_CAUSED = re.compile("(?<=..)(?:造成|致|酿)[^，,。；]{0,14}$")
_SPEECH = re.compile("[：:]|表示|称|说|指出|强调|透露|回应")
_OPINION = re.compile("认为|分析|评论|专家|学者|可能|或许|如果|应该|为何|为什么|如何|是否|是|[？?]")
_PLAN = re.compile("将|计划|预计|拟|料")
_EARLIER = re.compile("曾|此前|早前|去年|当年|以来|年前|已经")
_DATE = re.compile("[0-9一二三四五六七八九十][年月日号]")
_PRONOUN = re.compile("[我你他她其该这此]")
_CAPTION = re.compile("记者|图|摄|©|路透|来源|报道")
_TODAY = re.compile(
    r"(?<![《“「截至到于於從从自在])[今昨](?:[天日晚晨]|(?=[（(]\d))(?:[（(][\d 月日]+[）)]日?)?+"
    r"(?:[上中下]午|凌晨|清晨|傍晚|[早晚]上|晚[间間]?)?+(?![的起头頭前0-9一二三四五六七八九十两兩])"
)


def timeless(line: str) -> str:
    """A line as it can stand beside its date: on one line, without 今天 or 昨晚, and without asides in brackets."""
    return " ".join(_ASIDE.sub("", _TODAY.sub("", line)).split()) or line


def line_features(line: str, trigger: str) -> dict[str, float]:
    """What tells whether a `plain` line is a whole statement, and one about its trigger's happening."""
    start = max(line.find(trigger), 0)
    before, after = line[:start], line[start + len(trigger) :]
    return {
        "length": min(len(line), LONGEST_LINE) ** 0.5,
        "short line": len(line) < _SHORTEST_STATEMENT,
        "fragment": bool(_FRAGMENT.search(line)),
        "unfinished": bool(_UNFINISHED.search(line)),
        "before the trigger": min(len(before), 30) ** 0.5,
        "after the trigger": min(len(after), 40) ** 0.5,
        "clauses before": min(len(_BREAK.findall(before)), 3),
        "clauses after": min(len(_BREAK.findall(after)), 3),
        "one character": len(trigger) == 1,
        "looks back": looks_back(line, (start, start + len(trigger))) if trigger in line else False,
        "modifier": bool(_MODIFIES.match(after)),
        "consequence": bool(_CAUSED.search(before)),
        "quoted": bool(_SPEECH.search(before)),
        "speech follows": bool(_SPEECH.search(after)),
        "opinion": bool(_OPINION.search(line)),
        "plan": bool(_PLAN.search(line)),
        "earlier": bool(_EARLIER.search(line)),
        "has a date": bool(_DATE.search(line)),
        "pronoun": bool(_PRONOUN.search(before)),
        "caption": bool(_CAPTION.search(line)),
    }


def headline_line(title: str) -> Span:
    """A `plain` headline without the name of its site or column."""
    start = column.end() if (column := _COLUMN_NAME.match(title)) else 0
    site = _SITE_NAME.search(title, start, start + 2 * LONGEST_LINE)
    return start, min(site.start() if site else len(title.rstrip()), start + LONGEST_LINE)


def clauses(sentence: str) -> list[Span]:
    """The clauses of a `plain` sentence after its dateline and source. Brackets and short quotations stay whole."""
    start = preamble.end() if (preamble := _PREAMBLE.match(sentence)) else 0
    return [clause.span() for clause in _CLAUSE.finditer(sentence, start)] or [(0, len(sentence))]


def event_line(
    sentence: str, parts: Sequence[Span], trigger: Span, actors: Sequence[int], times: Sequence[Span], says: bool
) -> Span:
    """The trigger's clause among `parts`, widened to whoever acts, and after a verb of speaking to what was said.

    `actors` are the offsets of the event's agent and patient. The line does not begin with one of `times`.
    """
    first = last = max(bisect_right(parts, (trigger[0], len(sentence))) - 1, 0)

    def fits(low: int, high: int) -> bool:
        return low >= 0 and high < len(parts) and parts[high][1] - parts[low][0] <= LONGEST_LINE

    def is_short() -> bool:
        return parts[last][1] - parts[first][0] < _SHORTEST_LINE

    def is_time(start: int, end: int) -> bool:
        return end - start - sum(b - a for a, b in times if start <= a and b <= end) <= 3

    while fits(first, last + 1) and (
        (says and parts[last][1] - trigger[1] < _SHORTEST_STATEMENT) or _UNFINISHED.search(sentence, *parts[last])
    ):
        last += 1
    subject = min((at for at in actors if parts[0][0] <= at < trigger[0]), default=parts[0][0])
    while (parts[first][0] > subject or is_short()) and fits(first - 1, last) and not is_time(*parts[first - 1]):
        first -= 1
    while is_short() and fits(first, last + 1):
        last += 1
    start, end = min(parts[first][0], trigger[0]), max(parts[last][1], trigger[1])
    start = next((b for a, b in times if a == start and b < trigger[0] - 1 and sentence[b] not in "的起至到（("), start)
    start = max(start, min(trigger[0] - LONGEST_LINE // 2, end - LONGEST_LINE))
    return start, min(end, max(start + LONGEST_LINE, trigger[1]))
