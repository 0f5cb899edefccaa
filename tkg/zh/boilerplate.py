"""The parts of an article that report nothing: datelines, bylines, captions and lists of other headlines."""

import re
from collections.abc import Iterator

import numpy as np

from tkg.records import Span

_LONGEST_CAPTION = 150

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_CREDITED = (
    r"记者|编辑|责编|主编|作者|撰文|撰稿|通讯员|实习生|编译|译者|审核|审校|核稿|校对|监制|策划|统筹|制作|制图|摄影|摄像|剪辑|来源|"
    r"文|图"
)
_DATELINE = re.compile(
    # 新华社北京6月2日电, 本报讯, IT之家 1 月 27 日消息
    r"(?:[（(【][^）)】]{1,14}[）)】]\s*)?"
    r"(?:(?!据)[^，。：；,]{0,24}?\d\s?日\s?(?:综合)?(?:专?电(?=[\s（(，,]|[^视话影力子动信台网]|$)|讯|消息(?=\s?[，,：:（(]))"
    r"|[^，。：；,\s]{1,8}[报网社]\s?讯|(?:本台|央视网)消息(?=[（(：:]))"
)
_BYLINE = re.compile(
    rf"[（(【〔\[](?:[^）)】〕\]，。]{{0,16}}(?:记者|特派员|编辑|责编|编译|通讯员)|(?:{_CREDITED})\s?[：:／/|｜丨])"
    r"[^）)】〕\]。]{0,80}[）)】〕\]]"
    r"|[（(【〔\[][^）)】〕\]，。]{0,20}(?:报[道导]|\d日(?:综合|专)?[电讯])[）)】〕\]]"
)
_CREDIT_LINE = re.compile(
    rf"(?:责任|值班|本文|图片|资料|文章|本期)?(?:{_CREDITED})\s?[：:／/|｜丨][^。]{{0,70}}"
    r"|[^，。]{1,20}[／/][^，。]{0,8}报[道导]"
)
_PICTURE_AGENCIES = "中央社|美联社|法新社|路透社|彭博社|中新社|新华社|互联网"
_CAPTION = re.compile(
    r"^(?:[▲△▼↑]|图为|(?:图说?|资料(?:图片?|照片?))[：:]|【图】)"
    r"|(?:(?<![拍抓航翻偷])摄|供图|(?:^|[。\s])[^，。]{0,14}(?:截图|资料图片?|配图|提供))(?:\s*\d+年\d+月\d+日)?$"
    r"|[（(][^（(）)]{0,30}(?:(?<![拍抓航偷])摄|供图|照片?|资料图片?|截图|配图|制图|提供)[）)]$"
    rf"|[（(](?:图(?:片来源)?\s?(?:[／/：:]|取自)[^（(）)]{{0,60}}|{_PICTURE_AGENCIES})[）)]$"
)
_OTHER_HEADLINES = re.compile(
    r"[【\[■●◆\s]*(?:(?:延伸|相关|推荐|扩展|更多|热门|往期)(?:阅读|新闻|报[道导]|文章|推荐|链接|回顾)|更多[^，。]{1,10}(?:报[道导]|新闻))"
    r"[】\]]?\s*(?:[：:][^。]*)?"
)
_LINK = re.compile(r"[►▶➤][^。]*")


def boilerplate_mask(text: str) -> np.ndarray:
    """For each character of a folded text, whether it lies in a part that holds no events."""
    lines = list(_LINE.finditer(text))
    captions = [line.span() for line in lines if len(line[0]) <= _LONGEST_CAPTION and _CAPTION.search(line[0])]
    if 2 * sum(end - start for start, end in captions) > len(text):
        captions = []  # A picture story has nothing but its captions.
    mask = np.zeros(len(text), bool)
    for start, end in (*captions, *(one.span() for one in _BYLINE.finditer(text)), *_credits_and_lists(text, lines)):
        mask[start:end] = True
    return mask


def _credits_and_lists(text: str, lines: list[re.Match[str]]) -> Iterator[Span]:
    in_list = False
    for line in lines:
        in_list = bool(_OTHER_HEADLINES.fullmatch(line[0])) or (in_list and "。" not in line[0])
        if in_list or _CREDIT_LINE.fullmatch(line[0]) or _LINK.fullmatch(line[0]):
            yield line.span()
        elif dateline := _DATELINE.match(text, *line.span()):
            yield dateline.span()
