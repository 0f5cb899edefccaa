"""Which encoding a file is in."""

import codecs
import re

from tkg.errors import InputError

UNDECODABLE = "tkg.undecodable"
"""An error handler that leaves a mark for each bad byte, so that the byte costs only the item that holds it."""

_FIRST_MARK = 0xDC00
_MARK = re.compile("[\udc00-\udcff]")
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Publishers name the old character set and use characters of the wider one.
_WIDER = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "ascii": "utf-8"}
_CHINESE_ENCODINGS = ["utf_8", "gb18030", "cp950", "utf_16_le", "utf_16_be"]


def _mark(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return "".join(chr(_FIRST_MARK + byte) for byte in error.object[error.start : error.end]), error.end


codecs.register_error(UNDECODABLE, _mark)


def codec_named(label: str) -> str:
    try:
        name = codecs.lookup(label.lower().removeprefix("x-")).name
        "".encode(name)
    except (LookupError, ValueError):
        raise InputError(f"unknown encoding {label!r}; name one such as gb18030 with --encoding") from None
    return _WIDER.get(name, name)


def encoding_of(sample: bytes, declared: str | None) -> str:
    """A byte order mark is a declaration too, and the surest."""
    for mark, name in _BYTE_ORDER_MARKS.items():
        if sample.startswith(mark):
            return name
    if declared:
        return codec_named(declared)
    from charset_normalizer import from_bytes

    match = from_bytes(sample, cp_isolation=_CHINESE_ENCODINGS, preemptive_behaviour=False).best()
    # Where it gives up, `check_decoded` refuses whatever is not UTF-8.
    return match.encoding if match else "utf-8"


def check_decoded(text: str, encoding: str) -> None:
    if _MARK.search(text):
        name = encoding.replace("_", "-").removesuffix("-sig")
        raise InputError(f"the bytes are not valid {name}; if the encoding is another, name it with --encoding")


def with_bytes_escaped(text: str) -> str:
    return _MARK.sub(lambda mark: f"\\x{ord(mark[0]) - _FIRST_MARK:02x}", text)
