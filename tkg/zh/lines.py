"""The few words of a sentence or a headline that say who did what."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from tkg.records import Span

LONGEST_LINE = 64

_SHORTEST_LINE = 14
_SHORTEST_STATEMENT = 12
_CLAUSE = re.compile(
    r"(?:[^，,；;：:。！？!?（(“「《]|(?<=\d)[,:：](?=\d)|[（(][^）)]{0,40}[）)]|[“「《][^”」》]{0,30}[”」》]|[（(“「《])+"
)
_PREAMBLE = re.compile(
    r"\s*(?:原标题[：:]|【[^】]{0,24}】|[（(][^）)]{0,40}[）)]|[^，。]{0,24}?[日号][电讯](?![话视影力池])|[^，。]{2,8}?讯(?=[\s（(])"
    r"|(?:根?据|综合)[^，。]{1,26}?(?:报[道导]|消息|了解|介绍|悉)称?[，,：:]"
    r"|(?:此外|另外|同时|与此同时|不过|但是|然而|随后|此前|其中|对此|因此|据悉|其后|而)[，,]|[而但并且]|[\s，,：:、”」—-])+"
)
_SITE_NAME = re.compile(r"(?<=.{8})(?:\s*[|｜_丨][^|｜_丨]{0,12})+$")
_COLUMN_NAME = re.compile(
    r"\s*(?:【[^】]{0,12}】|[^|｜丨]{1,8}[|｜丨]|(?:快讯|突发|最新|刚刚|独家|重磅|视频|组图)[！!：:，,])\s*(?=.{8})"
)


def headline_line(title: str) -> Span:
    """A `plain` headline without the name of its site or column."""
    start = column.end() if (column := _COLUMN_NAME.match(title)) else 0
    site = _SITE_NAME.search(title, start)
    return start, min(site.start() if site else len(title.rstrip()), start + LONGEST_LINE)


def clauses(sentence: str) -> list[Span]:
    """The clauses of a `plain` sentence after its dateline and source. Brackets and short quotations stay whole."""
    start = preamble.end() if (preamble := _PREAMBLE.match(sentence)) else 0
    return [clause.span() for clause in _CLAUSE.finditer(sentence, start)] or [(0, len(sentence))]


def event_line(parts: Sequence[Span], trigger: Span, actors: Sequence[int], times: Sequence[Span], says: bool) -> Span:
    """The trigger's clause among `parts`, widened to whoever acts, and after a verb of speaking to what was said.

    `actors` are the offsets of the event's agent and patient. A clause that is only one of `times` is left out.
    """
    starts = [start for start, _ in parts]
    first = last = max(bisect_right(starts, trigger[0]) - 1, 0)

    def fits(low: int, high: int) -> bool:
        return low >= 0 and high < len(parts) and parts[high][1] - parts[low][0] <= LONGEST_LINE

    def is_time(at: int) -> bool:
        start, end = parts[at]
        return end - start - sum(b - a for a, b in times if start <= a and b <= end) <= 3

    while says and parts[last][1] - trigger[1] < _SHORTEST_STATEMENT and fits(first, last + 1):
        last += 1
    subject = min((at for at in actors if starts[0] <= at < trigger[0]), default=None)
    while first and fits(first - 1, last) and not is_time(first - 1):
        if parts[first][0] <= (trigger[0] - 4 if subject is None else subject) and (
            parts[last][1] - parts[first][0] >= _SHORTEST_LINE
        ):
            break
        first -= 1
    while parts[last][1] - parts[first][0] < _SHORTEST_LINE and fits(first, last + 1):
        last += 1
    start, end = min(parts[first][0], trigger[0]), max(parts[last][1], trigger[1])
    start = max(start, min(trigger[0] - LONGEST_LINE // 2, end - LONGEST_LINE))
    return start, min(end, max(start + LONGEST_LINE, trigger[1]))
