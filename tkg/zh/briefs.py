"""Where a round-up passes from one piece of news to the next."""

import re
from collections.abc import Iterator

from tkg.records import Span
from tkg.zh.topics import content

_LINE = re.compile(r"\S[^\r\n]*")
_HEADLINE = re.compile(r"[^，。；！？,;!?]{1,60}(?<![：:])")
_FULL_STOP = tuple("。！？!?”」』）)")
_GOES_ON = re.compile(
    r"[^，。]{0,12}?(?:随后|之后|此后|其后|后，|次日|翌日|当天|当晚|同日|同一天|目前|截至|对此|为此|其中|此次|这次|本次|这起|该[^国]"
    r"|事故|事件|事发|现场|灾区|震区|当地(?!时间)|据悉|据了解|据介绍|会上|会议|双方|他|她)"
)
_CALAMITY = re.compile("地震|强震|火灾|大火|山火|起火|爆炸|事故|洪水|暴雨|台风|滑坡|泥石流|袭击|枪击|坠毁|相撞|倒塌")
_AFTERMATH = re.compile("救|伤|死|遇难|失踪|消防|医院|疏散|安置|调查|重建|恢复|抢修|物资|扑灭|警方|余震")


def is_headline(line: str) -> bool:
    return bool(_HEADLINE.fullmatch(line.strip())) and not line.rstrip().endswith(_FULL_STOP[5:])


def briefs(title: str, text: str) -> Iterator[Span]:
    """Spans that cover the text. One starts at a headline, or at a paragraph that takes up nothing said before."""
    lines = list(_LINE.finditer(text))
    start, opening, said, previous, calamity = 0, content(title), set[str](), "", bool(_CALAMITY.search(title))
    for line in lines:
        words, terms = line[0].rstrip(), content(line[0])
        headline = is_headline(words) and line is not lines[-1]
        if previous.endswith(_FULL_STOP):
            follows = (
                len(terms) < 3
                or terms & opening
                or len(terms & said) >= 2
                or _GOES_ON.match(words)
                or (calamity and _AFTERMATH.search(words) and not _CALAMITY.search(words))
            )
            if headline or not follows:
                yield start, line.start()
                start, opening, said, previous, calamity = line.start(), set(), set(), "", False
        if not previous or is_headline(previous):
            opening |= content(words.partition("。")[0])
        said |= terms
        previous, calamity = words, calamity or bool(_CALAMITY.search(words))
    yield start, len(text)
