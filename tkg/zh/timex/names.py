"""Proper names that hold a time word: people, places, brands, historical events and slogans."""

import re

from tkg.zh.timex.rules import NUMERALS

_NAMES = re.compile(
    r"今日(?:头条|俄罗斯|美国|说法|关注)|每日(?:经济新闻|邮报|电讯|新闻|镜报|快报|野兽|优鲜)|五月(?:天(?!气)|花号)|[7七]天(?:连锁|酒店)"
    r"|[春夏秋冬]季(?:奥|残奥|运动会|达沃斯|大运|风暴)|清明上河|春节联欢|明日(?:方舟|黄花)|百年(?:未有|变局)|21世纪(?:海上丝|经济报)"
    r"|未来(?:产业|科学|科技|网络|城|学校|之|能源|工厂|社区|农场|农业|基金|峰会)"
    r"|周六福|[春夏秋冬]天(?:百货|酒店|集团)|十月(?:稻田|围城|妈咪)|(?:中秋|元宵|春节|元旦)晚会(?![有下来去在])"
)
_NAME_AFTER = re.compile(
    r"[”\"]?(?:革命|事变|运动(?![员会])|政变|惨案|起义|会战|战争|宪章|规划|行动[计方]|计划[”\"]|纲要|大街|广场|大道|公园|中学|小学"
    r"|剧场|影城|电影制片厂|商场|酒店|饭店|勋章|奖章|劳动奖|红旗手|路(?![过面上段况透])|街(?![头道上]))"
)
_OPEN_QUOTE = re.compile(r"(?<![：:说称道，。])[“「‘][^“”「」‘’，。！？；]{0,10}$")
_CLOSE_QUOTE = re.compile(r"[^“”「」‘’，。！？；]{0,10}[”」’]")

# These surnames seldom end a word, unlike 于, 高 and 方.
_SURNAME = re.compile(
    r"(?<![小老行主紧开扩国])[李王张刘陈杨赵吴徐孙胡朱郭郑梁宋冯邓曹彭萧蔡潘董袁蒋魏吕沈姜崔谭廖贾邱]"
)
_GIVEN_NAME = re.compile(
    r"(?:立[春夏秋冬]|冬至|[中金]秋|[新早]春|清明|国庆|元旦|端午|重阳|小满|谷雨|黎明)(?![节假期前后当以时那])"
    r"|明(?:天[生天]|年[仅少幼近过届]|晚年|早[年就已]|日[前记])"
)
_ROLE = (
    r"(?:表示|说(?![明服])|认为|介绍|指出|告诉|坦言|出席|获得|今年|$"
    r"|教授|先生|女士|同志|老师|医生|律师|博士|院士|摄[）)]|[（(]化名|等人)"
)
_NAME_IN_FULL = re.compile(
    # The third character either opens no common word, or is followed by what is said of people.
    r"(?:周[一二三四五六日天]|[夏金][天日秋]|黎明)"
    r"(?:[涛琳婷娟妍彤娜斌磊玲莉淼]|慈(?!善)|鸣(?![笛枪放响炮锣金])|帆(?![船板布])|围(?![绕观攻堵困捕剿棋坐着墙栏挡])|多教授"
    rf"|[平民明华伟军强杰丹波峰锋新生成红星阳文龙海江山林云飞玉福良德兵刚亮荣祥芳萍昊轩鹏霞辉楠桐翔豪怡宇勇凡]{_ROLE})"
)


def _is_person(text: str, start: int, end: int) -> bool:
    if end - start != 2:
        return False
    surnamed = start > 0 and _SURNAME.match(text, start - 1) and _GIVEN_NAME.match(text, start)
    return bool(surnamed or _NAME_IN_FULL.match(text, start))


def is_name(text: str, start: int, end: int) -> bool:
    """Whether the span is part of a proper name or a slogan: 十月革命, 周一鸣, 五一广场, “欢乐春节”."""
    if _NAMES.match(text, start) or _is_person(text, start, end):
        return True
    words = text[start:end]
    if words[0] in NUMERALS + "春国" and len(words) <= 4 and not words[0].isascii() and _NAME_AFTER.match(text, end):
        return True
    opening = _OPEN_QUOTE.search(text, max(start - 11, 1), start)
    closing = opening and "”" not in words and _CLOSE_QUOTE.match(text, end)
    beside = len(opening[0]) + len(closing[0]) - 2 if opening and closing else 0
    # A longer quotation with 今天 or 去年 in it is speech.
    return beside > 0 and not (beside > 5 and words[0] in "今昨去")
