"""Signs that an article is a round-up of unrelated briefs, and that a paragraph goes on from the one before."""

import re

ROUND_UP_TITLE = re.compile(
    "简讯|简报(?!会)|短讯|联播快讯|[早晚午]报(?![道导告名])|新闻早餐|早知道|要闻(?!分析|解说)|速览|速读|一周(?:回顾|大事|新闻)|新闻摘要"
    "|[0-9十]+[条件大](?:新闻|大事)"
)
GOES_ON = re.compile(
    r"[“「]|[^，。]{0,12}?(?:随后|之后|此后|其后|后，|次日|翌日|当天|当晚|同日|同一天|目前|截至|对此|为此|其中|此次|这|本次|该[^国]"
    r"|事发|现场|当地(?!时间)|据悉|据了解|据介绍|会上|双方|他|她|不过|但|然而|因此|同时|[又还也亦])"
)
