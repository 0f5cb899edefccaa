import pytest

from tkg.zh.triggers import whole_trigger
from tkg.zh.words import words


@pytest.mark.parametrize(
    ("text", "marked", "whole"),
    [
        ("渔船沉没", "沉没", "沉没"),
        ("司机不幸身亡", "身亡", "身亡"),
        ("他受访时说", "说", "说"),
        ("出席颁奖典礼", "颁奖典", "颁奖典礼"),
        ("新京报快讯", "讯", None),
        ("国际篮联宣布", "篮联", None),
        ("车主张女士报警", "主张", None),
        ("一氧化碳中毒", "一氧", None),
    ],
)
def test_a_trigger_is_a_whole_word(text, marked, whole):
    span = whole_trigger(text, words(text), text.index(marked), text.index(marked) + len(marked))
    assert (span and text[slice(*span)]) == whole
