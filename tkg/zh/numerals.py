"""Numbers as Chinese text writes them: 2008, 二〇〇八, 两千零八, 廿三, 1.5万."""

import re

ARABIC = "0123456789"
CHINESE = "零〇○一二两三四五六七八九十廿卅百千万"

_DIGITS = dict(zip("零〇○一二两三四五六七八九", (0, 0, 0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
_DIGITS |= {"俩": 2, "仨": 3}
_POWERS = {"十": 10, "百": 100, "千": 1000}
_MYRIADS = (("亿", 100_000_000), ("万", 10_000))
_DECIMAL = re.compile(r"[0-9]+(?:\.[0-9]+)?")


def is_spelled_out(text: str) -> bool:
    """Whether Chinese digits stand one by one, as they do in a year (一九九八) and never in a count."""
    return len(text) > 1 and all(char in _DIGITS for char in text)


def read_number(text: str) -> float | None:
    """The value of a numeral, or None where it is malformed or names no one number (三四十)."""
    for sign, size in _MYRIADS:
        if sign in text:
            head, _, tail = text.partition(sign)
            high = read_number(head) if head else 1
            low = read_number(tail) if tail else 0
            if high is None or low is None:
                return None
            return high * size + (low * size / 10 if tail in _DIGITS else low)
    if _DECIMAL.fullmatch(text):
        return float(text)
    if is_spelled_out(text):
        return float("".join(str(_DIGITS[char]) for char in text))
    return _read_by_powers(text.replace("廿", "二十").replace("卅", "三十"))


def _read_by_powers(text: str) -> int | None:
    total, digit, power, skipped = 0, None, 10_000, False
    for char in text:
        if char in _POWERS and _POWERS[char] < power:
            power = _POWERS[char]
            total += (digit or 1) * power
            digit, skipped = None, False
        elif char not in _DIGITS or digit:
            return None
        else:
            digit = _DIGITS[char]
            skipped = skipped or not digit
    # 三百五 is 350, but 三百零五 is 305.
    return total + (digit or 0) * (power // 10 if total and not skipped else 1) if text else None
