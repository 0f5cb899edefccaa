import pytest

from tkg.zh.dictionary import load_dictionary
from tkg.zh.names import names_in
from tkg.zh.terms import terms


@pytest.mark.parametrize(
    ("argument", "names"),
    [
        ("美國總統川普", [("特朗普", "person")]),
        ("特朗普总统", [("特朗普", "person")]),
        ("發言人林嵐舟（Lin）", [("林岚舟", "person")]),
        ("美國", [("美国", "place")]),
        ("紐西蘭和澳洲", [("新西兰", "place"), ("澳大利亚", "place")]),
        ("浙江省杭州市", [("杭州", "place")]),
        ("嵐山鋼鐵集團有限公司", [("岚山钢铁", "organization")]),
        ("ＮＡＳＡ", [("NASA", "organization")]),
        ("世衛", [("世界卫生组织", "organization")]),
        *((word, []) for word in ("他", "记者", "我国", "该公司", "3名工人", "有关部门", "园方", "幼儿园")),
    ],
)
def test_names(argument, names):
    assert list(names_in(argument, load_dictionary())) == names


def test_terms_hold_unknown_names_and_replace_only_whole_aliases():
    assert {"特朗普", "岚舟"} <= set(terms("川普會見林嵐舟"))
    assert "特朗普" not in terms("四川普通话")
    assert "岚舟快运" in terms("嵐舟快運停業", load_dictionary("\ufeff岚舟快运 5 nt\r\n"))
