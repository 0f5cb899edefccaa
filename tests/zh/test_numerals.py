import pytest

from tkg.zh.numerals import read_number


@pytest.mark.parametrize(
    ("numeral", "number"),
    [
        ("7", 7), ("007", 7), ("2.5", 2.5), ("十", 10), ("十一", 11), ("二十", 20), ("廿三", 23), ("卅", 30), ("两", 2),
        ("零五", 5), ("一百零八", 108), ("三百五", 350), ("两千零八", 2008), ("二〇一四", 2014), ("一九八五", 1985),
        ("1.5万", 15_000), ("三万五", 35_000), ("两万三千", 23_000), ("四十六亿", 4_600_000_000),
    ],
)  # fmt: skip
def test_reads_a_numeral(numeral, number):
    assert read_number(numeral) == number


@pytest.mark.parametrize("numeral", ["", "三四十", "十十", "十百", "甲", "1.2.3"])
def test_a_malformed_numeral_has_no_value(numeral):
    assert read_number(numeral) is None
