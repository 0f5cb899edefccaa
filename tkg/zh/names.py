"""Which person, organization or place an argument names, in one spelling."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

from tkg.zh.dictionary import Dictionary, plain
from tkg.zh.script import fold

Kind = Literal["person", "organization", "place"]

_LONGEST_NAME = 30
_KINDS: dict[str, Kind] = {"nr": "person", "nrt": "person", "nrfg": "person", "ns": "place", "nt": "organization"}
_SURNAMES = frozenset(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓冯曹彭曾肖萧田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾"
    "夏付傅方邹熊白孟秦邱侯江尹薛闫阎段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严欧莫孔向常汤康易乔赖文习柯游温施洪庄颜倪聂章鲁岳翟殷詹申耿关"
    "兰焦俞左柳甘祝包宁尚符舒阮纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤阳穆农司卓古吉缪简车项连芦"
    "麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩佘池查麻苑迟邝劳朴"
)
_TITLE = re.compile(
    "总统|主席|总理|首相|总书记|书记|国务卿|[部局省市县州院校厅司处署镇村会社队组首议外防财]长|大臣|大使|发言人|特首|行政长官|议员|立委|委员"
    "|总裁|总经理|董事长|执行长|执行官|ceo|创始人|创办人|负责人|主任|教授|院士|律师|法官|教练|主帅|球员|选手|歌手|演员|导演|记者|秘书长|总干事"
    "|领导人|领袖|候选人|顾问|国王|被告人?|嫌疑人|司机|医生|专家"
)
_HONORIFIC = re.compile(f"(?:{_TITLE.pattern}|先生|女士|博士|本人|等人?)$")
_LEGAL_FORM = re.compile("(?<=..)(?:控股)?(?:集团)?(?:股份)?(?:有限)?(?:责任)?(?:公司|集团)$")
_ORGANIZATION = re.compile(
    "(?:公司|集团|银行|大学|学院|[中小]学|法院|检察院|医院|政府|议会|国会|委员会|协会|组织|基金会|中心|航空|警方|军方|[部局厅署院委党队厂社报网所])$"
)
_PLACE = re.compile("[省市县区州镇乡村岛港湾]$")
_REGION = re.compile("^.{2,}?(?:省|自治区)(?=.{2,}[市县州]$)|^.{2,}?市(?=.{2,}县$)")
_NO_NAME = re.compile(
    r"^(?:[我你他她它该这那此其本某各多全数另]|一[名位家个]|当地|有关|相关|部分)|[的了在是，,。；;：:\s]|[0-9]+[人名个家]"
)
_AND = re.compile("、|(?<=..)(?:以及|[和与及])(?=..)")
_WRAPPING = re.compile(r"[（(][^）)]*[）)]|[“”「」『』《》\"]")


class Name(NamedTuple):
    text: str
    kind: Kind


@lru_cache(maxsize=50_000)
def names_in(argument: str, dictionary: Dictionary) -> tuple[Name, ...]:
    """The names that an argument consists of. A pronoun or a common noun has none."""
    text = _WRAPPING.sub("", fold(unicodedata.normalize("NFKC", argument))).strip()
    parts = _AND.split(text) if len(text) <= 2 * _LONGEST_NAME else []
    if len(parts) > 1 and all(found := [_name(part, dictionary) for part in parts]):
        return tuple(dict.fromkeys(name for name in found if name))
    return (name,) if len(text) <= _LONGEST_NAME and (name := _name(text, dictionary)) else ()


def _name(text: str, dictionary: Dictionary) -> Name | None:
    import rjieba

    key = plain(text)
    if (listed := dictionary.aliases.get(key, key)) in dictionary.tags:
        return Name(listed, _KINDS.get(dictionary.tags[listed], "organization"))
    if len(key) < 2:
        return None
    titles = [title.end() for title in _TITLE.finditer(key) if len(key) - title.end() >= 2]
    bare = key[titles[-1] :] if titles else _HONORIFIC.sub("", key)
    if bare != key and (person := _person(bare, dictionary)):
        return person
    if _NO_NAME.search(key) and not (rjieba.has_word(key) and rjieba.tag(key, False)[0][1] in _KINDS):
        return None
    key = "".join(dictionary.cut(key))
    words = rjieba.tag(key, False)
    # jieba spells a name that it does not know as single characters.
    is_proper = any(tag in _KINDS or tag in ("nz", "eng") for _, tag in words) or (
        len(words) > 1 and len(words[0][0]) == len(words[1][0]) == 1 and words[0][1] not in "mqrdpcu"
    )
    if not is_proper:
        return None
    if _ORGANIZATION.search(key):
        short = _LEGAL_FORM.sub("", key)
        is_place = rjieba.tag(short, False) == [(short, "ns")]
        return None if is_place and short != key else Name(short, "organization")
    if _PLACE.search(key) or all(tag == "ns" for _, tag in words):
        place = _REGION.sub("", key)
        return Name(place[:-1] if len(place) > 2 and place[-1] in "省市" else place, "place")
    if person := _person(key, dictionary):
        return person
    if len(words) == 1 or (len(key) <= 6 and words[-1][1] == "n" and len(words[0][0]) == 1):
        return Name(key, "organization")
    return None


def _person(text: str, dictionary: Dictionary) -> Name | None:
    import rjieba

    text = dictionary.aliases.get(text, text)
    if text in dictionary.tags:
        return Name(text, "person") if dictionary.tags[text].startswith("nr") else None
    words = rjieba.tag(text, False)
    if not 2 <= len(text) <= 16 or _NO_NAME.search(text) or _TITLE.search(text) or text.isascii():
        return None
    named = [tag.startswith("nr") for _, tag in words]
    chinese = text[0] in _SURNAMES and len(text) <= 4 and (all(named) or (len(words[0][0]) == 1 and len(text) <= 3))
    foreign = len(text) > 2 and all(is_name or len(word) == 1 for is_name, (word, _) in zip(named, words, strict=True))
    return Name(text, "person") if chinese or "·" in text or (foreign and (any(named) or len(words) > 2)) else None
