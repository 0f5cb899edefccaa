import pytest

from tkg.zh.boilerplate import boilerplate_mask
from tkg.zh.script import fold

REPORT = "一艘渔船昨天在港外沉没，两人失踪，海警随即派出三艘巡逻艇展开搜救，目前事故原因仍在调查之中。"


def kept(text):
    return "".join(char for char, masked in zip(text, boilerplate_mask(fold(text)), strict=True) if not masked).strip()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("海峡社南屿3月8日电（记者 林安）", "【编辑：周远】"),
        ("本报讯", "\n责任编辑：周远"),
        ("（海峽社記者林安南嶼8日電）", "（編輯：周遠）"),
        ("社會中心／綜合報導\n", "\n搜救船驶出港口。记者 林安 摄"),
        ("▲搜救船驶出港口\n", "\n家屬在碼頭等候。（海峽社檔案照片）"),
        ("来源：海峡社\n", "\n相关阅读：\n货轮起火船员获救\n台风逼近，渔港关闭"),
    ],
)
def test_only_the_report_is_kept(before, after):
    assert kept(before + REPORT + after) == REPORT


@pytest.mark.parametrize(
    "text",
    [
        "据海事局8日消息，渔船已被打捞。",
        "3月8日电视台播出了搜救过程。",
        "注意到相关报道\n部门随即核实。",
        "该片去年在南屿开机拍摄",
        "搜救船驶出港口，前往渔船沉没的海域。记者 林安 摄",
    ],
)
def test_a_report_that_looks_like_boilerplate_is_kept(text):
    assert kept(text) == text


def test_a_list_of_headlines_ends_at_a_sentence():
    assert kept(f"延伸閱讀\n貨輪起火\n{REPORT}") == REPORT
