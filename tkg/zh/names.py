"""Which person, organization or place an argument names, in one spelling."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from tkg.zh.dictionary import Dictionary, plain

Kind = Literal["person", "organization", "place"]

_LONGEST_NAME = 30
_KINDS: dict[str, Kind] = {"nr": "person", "nrt": "person", "nrfg": "person", "ns": "place", "nt": "organization"}
_SURNAMES, _TRANSLITERATION = map(
    frozenset, (Path(__file__).parent / "data" / "name_characters.txt").read_text(encoding="utf-8").splitlines()[1::2]
)
_TITLE = re.compile(
    "总统|主席|总理|首相|总书记|书记|国务卿|[部局省市县州院校厅司处署镇村会社队组首议外防财]长|大臣|大使|发言人|特首|行政长官|议员|立委|委员"
    "|总裁|总经理|董事长|执行长|执行官|ceo|创始人|创办人|负责人|主任|教授|院士|律师|法官|教练|主帅|球员|选手|歌手|演员|导演|记者|秘书长|总干事"
    "|领导人|领袖|候选人|顾问|国王|被告人?|嫌疑人|司机|医生|专家"
)
_HONORIFIC = re.compile(f"(?:{_TITLE.pattern}|先生|女士|博士|本人|同学|等人?)$")
_LEGAL_FORM = re.compile("(?<=..)(?:控股)?(?:集团)?(?:股份)?(?:有限)?(?:责任)?(?:公司|集团)$")
_ORGANIZATION = re.compile(
    "(?:公司|集团|银行|大学|[中小]学|政府|议会|国会|委员会|协会|组织|基金会|中心|警方|军方"
    "|[部局厅署院委党队厂社报网所])$"
)
_TRADE = re.compile(
    "(?<=..)(?:航空|钢铁|港务|科技|汽车|电子|电器|通讯|能源|电力|地产|证券|保险|快运|物流|化工|制药|酒店|实业)$"
)
_PLACE = re.compile("[省市县区州镇乡村岛港湾]$")
_REGION = re.compile("^.{2,}?(?:省|自治区)(?=.{2,}[市县州]$)|^.{2,}?市(?=.{2,}县$)")
_NAMED_REGION = re.compile("([\\u4e00-\\u9fff]{2})(?:[县镇省](?![长委政城])|市(?![场民值长委政区面]))")
_NO_REGION = re.compile(
    "[该全本各某我两多个的在了和于][^和]?$|[城都上入退股楼汇债房车超夜早尾后开收休熊牛救乡小重坐节反]$"
)
_NO_NAME = re.compile(
    r"^(?:[我你他她它该这那此其本某各多全数另]|一[名位家个]|当地|有关|相关|部分)|[的了在是，,。；;：:\s()【】]|[0-9]+[人名个家]"
)
_AND = re.compile("、|(?<=..)(?:以及|[和与及])(?=..)")
_LATIN = re.compile("[a-z]+")
_WRAPPING = re.compile(r"[（(][^）)]*[）)]|[“”「」『』《》\"]")


def regions(text: str) -> list[str]:
    """The names of the counties, cities and the like in a `plain` text: the two characters before 县 or 市."""
    return [name for name in _NAMED_REGION.findall(text) if not _NO_REGION.search(name)]


class Name(NamedTuple):
    text: str
    kind: Kind


@lru_cache(maxsize=50_000)
def names_in(argument: str, dictionary: Dictionary) -> tuple[Name, ...]:
    """The names that an argument consists of. A pronoun or a common noun has none."""
    if len(argument) > 2 * _LONGEST_NAME:
        return ()
    text = _WRAPPING.sub("", plain(unicodedata.normalize("NFKC", argument))).strip()
    parts = _AND.split(text)
    found = [_name(part, dictionary) for part in parts]
    # 和 may belong to a name, as in 共和党, so it only counts as "and" between two names.
    if len(parts) > 1 and not all(found) and "、" not in text:
        found = [_name(text, dictionary)]
    return tuple(dict.fromkeys(Name(_LATIN.sub(_capitalized, name.text), name.kind) for name in found if name))


def _capitalized(word: re.Match[str]) -> str:
    return word[0].upper() if len(word[0]) <= 4 else word[0].capitalize()


def _name(text: str, dictionary: Dictionary) -> Name | None:
    import rjieba

    if (listed := dictionary.aliases.get(text, text)) in dictionary.tags:
        return Name(listed, _KINDS.get(dictionary.tags[listed], "organization"))
    if not 2 <= len(text) <= _LONGEST_NAME:
        return None
    titles = [title.end() for title in _TITLE.finditer(text) if len(text) - title.end() >= 2]
    if person := _person(_HONORIFIC.sub("", text[titles[-1] :] if titles else text), dictionary):
        return person
    if _NO_NAME.search(text) and not (rjieba.has_word(text) and rjieba.tag(text, False)[0][1] in _KINDS):
        return None
    text = "".join(dictionary.cut(text))
    words = rjieba.tag(text, False)
    # jieba spells a name that it does not know as single characters.
    unknown = len(text) > 2 and len(words) > 1 and len(words[0][0]) == 1 and words[0][1] not in "mqrdpcu"
    if not unknown and not any(tag in _KINDS or tag in ("nz", "eng") for _, tag in words):
        return None
    if _ORGANIZATION.search(text):
        short = _LEGAL_FORM.sub("", text)
        is_any_firm = short != text and rjieba.tag(short, False) == [(short, "ns")]
        return None if is_any_firm else Name(short, "organization")
    if _PLACE.search(text) or all(tag == "ns" for _, tag in words):
        place = _REGION.sub("", text)
        return Name(place[:-1] if len(place) > 2 and place[-1] in "省市" else place, "place")
    if (len(words) == 1 and not words[0][1].startswith("nr")) or _TRADE.search(text):
        return Name(text, "organization")
    return None


def _person(text: str, dictionary: Dictionary) -> Name | None:
    import rjieba

    text = dictionary.aliases.get(text, text)
    if text in dictionary.tags:
        return Name(text, "person") if dictionary.tags[text].startswith("nr") else None
    if not 2 <= len(text) <= 16 or _NO_NAME.search(text) or _TITLE.search(text) or text.isascii():
        return None
    words = rjieba.tag(text, False)
    if any(tag in ("ns", "nt") and len(word) == len(text) for word, tag in words):
        return None
    tagged = all(tag.startswith("nr") for _, tag in words)
    spelled = len(text) <= 3 and len(words[0][0]) == 1 and not (_PLACE.search(text) or _ORGANIZATION.search(text))
    chinese = text[0] in _SURNAMES and len(text) <= 4 and (tagged or spelled)
    foreign = _TRANSLITERATION.issuperset(text) and (tagged or len(words) > 1)
    return Name(text, "person") if chinese or foreign or "·" in text else None
