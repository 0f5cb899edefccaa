"""The words by which reports of one happening or one story are recognised. No segmenter is used."""

import re

from tkg.zh.script import fold

_ONE_OFF = """
地震 强震 大地震 震灾|火灾 大火 山火 林火 野火 起火 失火 着火|洪水 洪灾 洪涝 水灾 山洪|滑坡 山体滑坡|泥石流|海啸
雪崩|喷发|坠毁 坠机 空难 失事|脱轨 出轨|相撞 碰撞 撞机|沉没 沉船 倾覆|爆炸|事故|车祸|踩踏|恐袭 恐怖袭击
遇刺 刺杀 暗杀|政变|戒严|就职 就任 上任|当选 胜选|辞职 请辞 辞去|逝世 去世 病逝|入列 服役|开幕 揭幕|闭幕 落幕
停摆 关门|倒闭 破产|通车|首飞|复交|断交
"""
_RECURRING = """
死亡 遇难 丧生 身亡 罹难|受伤|失踪 失联|发射 升空|抵达 到达|逮捕 被捕 拘捕 抓获|会见 会晤 会面|访问 到访 出访
袭击 遇袭 遭袭 攻击|空袭 轰炸|倒塌 坍塌 垮塌|救援 搜救 营救|获救 救出|撤离 疏散|选举 大选|抗议 示威|签署 签订
举行 举办 召开|排海 排放入海|停火 停战
"""
_SHORT_AND_FULL = """
亚运会 亚洲运动会|亚冬会 亚洲冬季运动会|大运会 大学生夏季运动会 大学生运动会|奥运会 奥林匹克运动会|全运会 全国运动会
冬奥会 冬季奥运会|进博会 国际进口博览会|服贸会 服务贸易交易会|广交会 进出口商品交易会|上合组织 上海合作组织
"""


def _groups(lines: str) -> list[tuple[str, ...]]:
    return [tuple(group.split()) for line in lines.splitlines() if line for group in line.split("|")]


SYNONYMS = {word: group for group in _groups(_ONE_OFF + _RECURRING + _SHORT_AND_FULL) for word in group}
"""Each word with all of its kind; the first of a group stands for it."""

NAMES = frozenset(word for group in _groups(_SHORT_AND_FULL) for word in group)
"""Those of the synonyms that are names."""

_WILDFIRE = ("山火", "林火", "野火", "森林火灾", "森林大火")
NARROWER = dict.fromkeys(_WILDFIRE[:3], _WILDFIRE) | {"山洪": ("山洪",), "撞机": ("撞机", "相撞")}
"""Every wildfire answers to 火灾, but not every fire to 山火."""

ONE_OFF = frozenset(group[0] for group in _groups(_ONE_OFF))
"""What seldom befalls one subject twice in a month, so that a later report can name it without a date."""

HAPPENING = re.compile("|".join(sorted(SYNONYMS, key=len, reverse=True)))

_EMPTY = """
今天 昨天 明天 当天 今年 去年 目前 近日 日前 此前 此次 这次 当地时间 当地 时间 上午 下午 中午 晚上 凌晨 期间 随后
之后 之前 同时 此外 截至 已经 正在 继续 持续 再次 正式 成功 顺利 圆满 全面 进一步 发生 进行 开展 举行 造成 导致 表示
指出 强调 宣布 报道 消息 发布 公布 记者 总台 媒体 根据 显示 数据 方面 有关 相关 部门 包括 以及 其中 一个 一名 一起
多个 多地 部分 至少 超过 没有 可能 地区 附近 境内 中部 东部 西部 南部 北部 国家主席 国家 全国 我国 政府 总统 总理
领导人 人员 工作 情况 问题 重要 重大 严重 强烈 里氏 推动 推进 加强 发展
"""
_NOT_CONTENT = re.compile(
    "|".join(sorted(_EMPTY.split(), key=len, reverse=True))
    + r"|[\d.]+[年月日时分点级人名个万亿多余]*|[的了在和与及或将已是为对向从于等也还又并而但据称其该这被把至到]"
)
_PARTICLES = frozenset("0123456789的了在和与及将已是为对等从于月年称")
_RUN = re.compile(r"[^\W_]{2,}")
_FIGURE = re.compile(r"(\d+(?:\.\d+)?万?|[两一二三四五六七八九十百]+(?=[号届次轮批]))[多余]?([级人名号届次轮批])")
_REGION = re.compile(r"([^\W\d_省市县州镇村]{1,2})([省市县州镇村])")
_LOWER = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz")


def plain(text: str) -> str:
    """The spelling that is searched, with every character left in its place."""
    return fold(text).translate(_LOWER)


def kind(trigger: str) -> str:
    """One name for all the triggers that mean the same."""
    known = HAPPENING.search(trigger)
    return SYNONYMS[known[0]][0] if known else trigger


def bigrams(text: str) -> set[str]:
    return {run[i : i + 2] for run in _RUN.findall(text) for i in range(len(run) - 1)}


def is_telling(bigram: str) -> bool:
    """Whether a bigram earns its edge in the index: one with a digit or a particle narrows no search."""
    return _PARTICLES.isdisjoint(bigram)


def content(text: str) -> set[str]:
    """The bigrams that say what a text is about: no dates, figures or words that any report has."""
    return bigrams(_NOT_CONTENT.sub(" ", HAPPENING.sub(lambda word: f" {kind(word[0])} ", text)))


def figures(text: str) -> dict[str, set[str]]:
    """Magnitudes, head counts and ordinals, by their unit."""
    found: dict[str, set[str]] = {}
    for number, unit in _FIGURE.findall(text):
        found.setdefault("人" if unit == "名" else unit, set()).add(number)
    return found


def regions(text: str) -> dict[str, set[str]]:
    """The ends of the names of provinces, cities, counties and towns, by their rank."""
    found: dict[str, set[str]] = {}
    for name, rank in _REGION.findall(_NOT_CONTENT.sub(" ", text)):
        if name[-1] not in "该全本各某城":
            found.setdefault(rank, set()).add(name)
    return found
