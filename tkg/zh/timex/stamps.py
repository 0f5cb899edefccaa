"""Times that tell of the article and not of its events: datelines, page stamps and sign-offs."""

import re

from tkg.zh.script import fold

_DAY = re.compile(r"[0-9一二三四五六七八九十][日号]$")
_WITH_MONTH = re.compile(
    r" ?(?:电(?![视影话力网信子动池梯器台商])|讯|专电|消息|综合(?:外电)?报[道导]|[法美路][新联透]社?电)"
)
_DAY_ALONE = re.compile(r" ?(?:[专综]合?|综合外电|法新|路透|美联)?(?:电|报导|综合报道|外电报[道导]|讯)(?:[）)\s]|$)")
_REUTERS = re.compile(r"路透社?[^，。\n]{0,12}$")
_LABELLED = re.compile(r"(?:(?:发布|更新|发稿|发表|出版|刊登)(?:时间|日期|于)[:：]?|©) ?$")
_CREDIT = re.compile(r"\s*(?:[|｜] ?)?(?:来源|作者|编辑|责编|浏览|阅读|字号)")
_SIGN_OFF = re.compile(r"1[01][0-9]{5}")


def is_dateline(text: str, start: int, end: int) -> bool:
    """Whether the span is the day of 新华社北京5月12日电, （巴黎15日专电） or 路透伦敦7月5日 -."""
    if not text.endswith(("日", "号", "號"), start, end) or not _DAY.search(words := fold(text[start:end])):
        return False
    after = fold(text[end : end + 10])
    if after.startswith((" -", " –")):
        return _REUTERS.search(fold(text[max(start - 16, 0) : start])) is not None
    return (_WITH_MONTH if "月" in words else _DAY_ALONE).match(after) is not None


def is_stamp(text: str, start: int, end: int) -> bool:
    """Whether the span is a page's own time, as in 发布时间：2024-03-06 10:22, or a sign-off such as 1130306."""
    if not text[start : start + 2].isdigit():
        return False
    labelled = _LABELLED.search(fold(text[max(start - 6, 0) : start])) or _CREDIT.match(fold(text[end : end + 8]))
    return bool(labelled or _SIGN_OFF.fullmatch(text, start, end))
